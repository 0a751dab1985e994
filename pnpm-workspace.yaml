packages:
  - packages/*
  - examples/*
  - docs/reference
# Links every workspace package into the root's node_modules, so that Node runs the sources as they are.
publicHoistPattern:
  - "@gefkit/*"
verifyDepsBeforeRun: install
permissions:
  tsdown:
    skills: false
