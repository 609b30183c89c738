<?xml version="1.0"?>
<TYPE Type="UnsignedInt" UI="EditSpin" Default="Always" Min="0" Max="100">
  <DEFINITION Label="Never" Value="0"/>
  <DEFINITION Label="Always" Value="100"/>
</TYPE>
