- id: errmine
  name: errmine
  description: Find spelling and grammar errors in English prose.
  entry: errmine tag --check
  language: python
  files: (?i)\.(md|markdown|txt|tex)$
  exclude: (?i)(^|/)(CMakeLists|constraints|requirements[^/]*|robots)\.txt$|(^|/)requirements/
  # errmine shares the files among the cores itself, and each further run would load the network again.
  require_serial: true
