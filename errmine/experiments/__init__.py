"""The experiments of Koppel, Schler and Zigdon (2005) and of the language-family paper, on any labelled corpus."""
