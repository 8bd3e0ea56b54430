<?xml version="1.0"?>
<ruleset name="php-poll">
    <rule ref="PSR12"/>
    <!-- gen_stub.php makes one header from the classes of one stub. -->
    <rule ref="PSR1.Classes.ClassDeclaration.MultipleClasses">
        <exclude-pattern>*.stub.php</exclude-pattern>
    </rule>
</ruleset>
