<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>target/lab-tests.log</file>
    <append>false</append>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{24} %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.suture" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="file"/>
  </root>
</configuration>
