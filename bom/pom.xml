<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kernelsmith</groupId>
    <artifactId>kernelsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kernelsmith-bom</artifactId>
  <packaging>pom</packaging>
  <name>Kernelsmith BOM</name>
  <description>Gives all of Kernelsmith's artifacts one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-format</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-algorithms</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-selftest</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.kernelsmith</groupId>
        <artifactId>kernelsmith-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Without its parent, it does not also set the versions of our own libraries for its users. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <flattenMode>bom</flattenMode>
          <pomElements>
            <dependencies>remove</dependencies>
            <properties>remove</properties>
            <profiles>remove</profiles>
          </pomElements>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
