package dev.suture.lab.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.catalog.Catalog;
import dev.suture.catalog.RunbookModule;
import dev.suture.lab.cluster.Json;
import dev.suture.runbook.RunbookInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObservabilityIT {
  private static final Path FOLDER = Tools.PROJECT.resolve("observability");

  @ParameterizedTest
  @ValueSource(strings = {"faults.yml", "suture.yml"})
  void everyAlertHasARuleTestAndPassesIt(String file) throws IOException {
    String tests = "prometheus/tests/" + file;

    assertThat(yaml(tests).findValuesAsText("alertname"))
        .containsAll(yaml("prometheus/rules/" + file).findValuesAsText("alert"));
    Tools.run(FOLDER, Tools.promtool(), "test", "rules", tests).succeeded();
  }

  @Test
  void everyRunbookThatHasAFaultHasItsAlert() throws IOException {
    Map<String, String> expected =
        Catalog.installed().modules().stream()
            .map(RunbookModule::info)
            .filter(runbook -> runbook.alert() != null)
            .collect(
                Collectors.toMap(
                    RunbookInfo::alert,
                    runbook -> "suture:fault{suture_runbook=\"" + runbook.name() + "\"}"));

    Map<String, String> shipped =
        yaml("prometheus/rules/faults.yml").findParents("alert").stream()
            .collect(
                Collectors.toMap(
                    rule -> rule.path("alert").asText(), rule -> rule.path("expr").asText()));

    assertThat(shipped).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          suture,people | alertname=SutureCapvBom remediation=suture
          suture,people | alertname=KubeJobFailed namespace=pinniped-supervisor job_name=pinniped-post-deploy-job
          people        | alertname=KubeJobFailed namespace=shop job_name=backup
          people        | alertname=SutureScanFailing suture_target=prod suture_runbook=capv-bom
          """)
  void alertmanagerSendsSutureOnlyWhatItCanFix(String receivers, String labels) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("config", "routes", "test"));
    arguments.add("--config.file=alertmanager/alertmanager.yml");
    arguments.addAll(List.of(labels.split(" ", -1)));

    String out = Tools.run(FOLDER, Tools.amtool(), arguments.toArray(String[]::new)).out();

    assertThat(out.strip()).isEqualTo(receivers);
  }

  @Test
  void theDashboardUsesTheProvisionedDataSource() throws IOException {
    String provisioned =
        yaml("grafana/provisioning/datasources/prometheus.yml").at("/datasources/0/uid").asText();

    assertThat(yaml("grafana/dashboards/suture.json").path("panels"))
        .extracting(panel -> panel.at("/datasource/uid").asText())
        .containsOnly(provisioned);
  }

  private static JsonNode yaml(String file) throws IOException {
    return Json.yaml(Files.readString(FOLDER.resolve(file)));
  }
}
