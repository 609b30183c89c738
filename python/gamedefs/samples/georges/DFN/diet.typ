<?xml version="1.0"?>
<TYPE Type="String" UI="NonEditableCombo" Default="Grazer">
  <DEFINITION Label="Grazer" Value="plants"/>
  <DEFINITION Label="Hunter" Value="meat"/>
  <DEFINITION Label="Scavenger" Value="carrion"/>
</TYPE>
