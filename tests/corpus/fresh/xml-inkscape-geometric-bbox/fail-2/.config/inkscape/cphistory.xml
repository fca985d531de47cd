<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<cphistory>
  <operations />
  <params />
</cphistory>
