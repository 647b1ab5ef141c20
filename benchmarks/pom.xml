<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kernelsmith</groupId>
    <artifactId>kernelsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kernelsmith-benchmarks</artifactId>
  <name>Kernelsmith benchmarks</name>
  <description>Times Kernelsmith beside CUDA C, Aparapi and parallel streams.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- No processor claims the nullness annotations. -->
    <xlint.except>,-processing</xlint.except>
    <!-- Aparapi's libraries for Windows are most of its size. -->
    <aparapi.unwanted>win/**</aparapi.unwanted>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kernelsmith</groupId>
      <artifactId>kernelsmith-runtime</artifactId>
    </dependency>
    <!-- For the rows that time a build. -->
    <dependency>
      <groupId>dev.kernelsmith</groupId>
      <artifactId>kernelsmith-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kernelsmith</groupId>
      <artifactId>kernelsmith-algorithms</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For the kernels of the divergence example and of the solver. -->
    <dependency>
      <groupId>dev.kernelsmith</groupId>
      <artifactId>kernelsmith-examples</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>com.aparapi</groupId>
      <artifactId>aparapi</artifactId>
      <version>3.0.0</version>
      <exclusions>
        <exclusion>
          <groupId>org.scala-lang</groupId>
          <artifactId>scala-library</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.kernelsmith</groupId>
      <artifactId>kernelsmith-standin</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.kernelsmith</groupId>
              <artifactId>kernelsmith-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests judge no time, so they may run beside another JMH. -->
          <systemPropertyVariables>
            <jmh.ignoreLock>true</jmh.ignoreLock>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/benchmarks.jar</outputFile>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/*.txt</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>com.aparapi:aparapi-jni</artifact>
                  <excludes>
                    <exclude>${aparapi.unwanted}</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.kernelsmith.benchmarks.Main</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>windows</id>
      <activation>
        <os>
          <family>windows</family>
        </os>
      </activation>
      <properties>
        <aparapi.unwanted>linux/**</aparapi.unwanted>
      </properties>
    </profile>
  </profiles>
</project>
