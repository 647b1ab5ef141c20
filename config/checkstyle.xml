<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is Spotless's job. Statement style is left free, because test kernels must hold every legal form. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>

  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="FileTabCharacter"/>
  <module name="JavadocPackage">
    <property name="id" value="mainOnly"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="mainOnly"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="publicApi"/>
    <property name="files"
        value="^(?!.*[\\/]main[\\/]java[\\/]dev[\\/]kernelsmith[\\/](algorithms|annotation|intrinsic|spark|runtime)[\\/]\w+\.java$)"/>
  </module>
  <module name="SuppressWarningsFilter"/>

  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <module name="MissingJavadocType">
      <property name="id" value="publicApi"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="publicApi"/>
    </module>
    <module name="InvalidJavadocPosition"/>
    <module name="NonEmptyAtclauseDescription"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME|XXX)\b"/>
    </module>

    <module name="PackageName"/>
    <module name="TypeName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="MethodName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="MemberName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="ConstantName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="ParameterName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="LocalVariableName">
      <property name="id" value="mainOnly"/>
    </module>
    <module name="OuterTypeFilename"/>

    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="ModifierOrder"/>
    <module name="NoFinalizer"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
  </module>
</module>
