<?xml version="1.0"?>
<TYPE Type="UnsignedInt" UI="EditSpin" Default="1" Min="1" Max="250" Increment="1">
</TYPE>
