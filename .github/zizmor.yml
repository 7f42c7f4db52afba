rules:
  # It asks for `uses: $/...`, which actionlint 1.7 rejects as malformed.
  self-repository:
    disable: true
