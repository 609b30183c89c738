<?xml version="1.0"?>
<TYPE Type="UnsignedInt" UI="Edit" Default="Normal">
  <DEFINITION Label="Frail" Value='20+"Basics.Level"*6'/>
  <DEFINITION Label="Normal" Value='40+"Basics.Level"*10'/>
  <DEFINITION Label="Tough" Value='80+"Basics.Level"*18'/>
</TYPE>
