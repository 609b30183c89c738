<?xml version="1.0"?>
<TYPE Type="SignedInt" UI="EditSpin" Default="0">
</TYPE>
