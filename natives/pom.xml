<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kernelsmith</groupId>
    <artifactId>kernelsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kernelsmith-natives</artifactId>
  <name>Kernelsmith natives</name>
  <description>A build tool that obtains wgpu-native and a software Vulkan driver.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <build>
    <resources>
      <!-- wgpu-native is passed on under the same licence as this project. -->
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>dev/kernelsmith/natives</targetPath>
      </resource>
    </resources>
  </build>
</project>
