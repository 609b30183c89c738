<?xml version="1.0"?>
<TYPE Type="Color" UI="ColorEdit" Default="255,255,255">
</TYPE>
