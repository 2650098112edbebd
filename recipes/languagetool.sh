#!/usr/bin/env bash
# Assemble a LanguageTool server from Maven Central into the folder given, for LTP_JAR_DIR_PATH.
set -euo pipefail
folder=$(realpath -m "${1:?usage: languagetool.sh FOLDER}")
[ -e "$folder/complete" ] && exit
mkdir -p "$folder"
cat > "$folder/pom.xml" <<'POM'
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>errmine</groupId>
  <artifactId>languagetool-for-tests</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>language-en</artifactId><version>6.8</version>
    </dependency>
    <!-- The server's language detector will not start without these three. -->
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>language-ca</artifactId><version>6.8</version>
    </dependency>
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>language-es</artifactId><version>6.8</version>
    </dependency>
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>language-pt</artifactId><version>6.8</version>
    </dependency>
    <dependency>
      <groupId>org.languagetool</groupId><artifactId>languagetool-server</artifactId><version>6.8</version>
      <exclusions>
        <exclusion><groupId>org.languagetool</groupId><artifactId>language-all</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
POM
mvn --batch-mode --quiet --file "$folder/pom.xml" dependency:copy-dependencies \
  -DincludeScope=runtime -DoutputDirectory="$folder"
touch "$folder/complete"
