package dev.suture.lab.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Pace;
import dev.suture.lab.testing.SharedLab;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stand-in has the real Director's traps, so that tests against it prove something. */
class FoundationIT extends OnABench {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "{deployments: [], instance_groups: [worker]}; {}; worker worker",
        "{instance_group: [worker]}; {}; master worker worker",
        "{deployments: ['service-instance_*']}; {}; ''",
        "{jobs: [{name: kubelet, release: kubo}], azs: [a, us-east-1a]}; {}; worker worker",
        "{stemcell: [{os: ubuntu-jammy}]}; {instance_groups: [worker], lifecycle: service}; master",
        "{}; {instance_groups: [worker], teams: [web]}; master worker worker"
      })
  void filtersAddonsAsBoshDoes(String include, String exclude, String patched) {
    ObjectNode config = Json.yaml(Rig.BY_HAND);
    config.withObject("/addons/0").set("include", Json.yaml(include));
    config.withObject("/addons/0").set("exclude", Json.yaml(exclude));
    foundation.configs().save("fix", Json.toYaml(config));
    rig.addOsConf();

    assertThat(foundation.deployer().deploy(cluster, Pace.NONE).succeeded()).isTrue();
    assertThat(String.join(" ", cluster.patchedGroups())).isEqualTo(patched);
  }

  @Test
  void anUpgradeSucceedsOnlyWithBothTheConfigAndItsRelease() {
    assertThat(upgrade()).isEqualTo("failed");

    foundation.configs().save("fix", Rig.BY_HAND);
    assertThat(upgrade()).isEqualTo("failed");

    rig.addOsConf();
    assertThat(upgrade()).isEqualTo("succeeded");

    foundation.configs().delete("fix");
    assertThat(upgrade()).isEqualTo("failed");
  }

  @Test
  void theArticlesCommandReplacesTheDefaultConfigAndLosesItsComments() throws Exception {
    HttpRequest.Builder save =
        request("/runtime_configs?name=")
            .header("Content-Type", "text/yaml")
            .POST(HttpRequest.BodyPublishers.ofString("# a mark\n" + Rig.BY_HAND));

    assertThat(send(save).statusCode()).isEqualTo(201);
    assertThat(send(request("/runtime_configs?name=&limit=1")).body())
        .contains("aws-dhcp-configuration")
        .doesNotContain("syslog", "a mark");
  }

  @Test
  void servesTheListsAndRangedOutputThatTheCliReads() throws Exception {
    assertThat(send(request("/releases")).body()).contains("\"job_names\":[\"syslog_forwarder\"]");
    assertThat(send(request("/configs?limit=1")).body()).contains("\"name\":\"default\"");
    JsonNode errand =
        Json.yaml("all: " + send(request("/tasks?verbose=1&limit=30")).body()).at("/all/0");
    assertThat(errand.path("state").asText()).isEqualTo("done");
    assertThat(errand.path("result").asText()).contains("1 errored");

    String output = "/tasks/" + errand.path("id") + "/output?type=event";
    assertThat(send(request(output).header("Range", "bytes=1-")).statusCode()).isEqualTo(206);
    assertThat(send(request(output).header("Range", "bytes=99999-")).statusCode()).isEqualTo(416);
  }

  private String upgrade() {
    foundation.broker().backdate(cluster);
    return cluster.status().state();
  }

  private HttpRequest.Builder request(String path) {
    foundation.director().useBasicAuthentication();
    String login =
        Foundation.CLIENT + ":" + foundation.director().uaa().secretOf(Foundation.CLIENT);
    return HttpRequest.newBuilder(URI.create(foundation.director().url() + path))
        .header(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newBuilder()
        .sslContext(SharedLab.lab().certificate().sslContext())
        .build()
        .send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
