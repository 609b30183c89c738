<?xml version="1.0"?>
<TYPE Type="String" UI="Edit">
</TYPE>
