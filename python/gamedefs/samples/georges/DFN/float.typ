<?xml version="1.0"?>
<TYPE Type="Double" UI="EditSpin" Default="0.0">
</TYPE>
