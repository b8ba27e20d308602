package dev.suture.tkgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.bosh.BoshYaml;
import dev.suture.bosh.Deployments;
import dev.suture.catalog.RunbookFiles;
import dev.suture.json.Json;
import dev.suture.runbooks.tkgi.Addon;
import dev.suture.runbooks.tkgi.ApplyRuntimeConfig;
import dev.suture.runbooks.tkgi.ConfigRef;
import dev.suture.runbooks.tkgi.Deployment;
import dev.suture.runbooks.tkgi.Deployment.Job;
import dev.suture.runbooks.tkgi.Filter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManifestsTest {
  private static final String SCRIPT = RunbookFiles.read("tkgi-aws-hostname", "pre-start.sh");

  @Test
  void readsEveryFilterKeyThroughAliasesAndLeavesPropertiesBehind() {
    Addon addon =
        addon(
            """
            shared: &scope {deployments: [a], instance_groups: [b]}
            releases: [{name: os-conf, version: 22.10}]
            addons:
            - name: tuning
              exclude: *scope
              include:
                <<: *scope
                networks: [c]
                teams: [d]
                azs: [e]
                stemcell: [{os: f}]
                lifecycle: service
                jobs: [{name: g, release: h}]
              jobs: [{name: pre-start-script, release: os-conf, properties: {script: !ruby/string hunter2}}]
            """);

    assertThat(addon.include())
        .isEqualTo(
            new Filter(
                List.of("a"),
                List.of("b"),
                List.of("c"),
                List.of("d"),
                List.of("e"),
                List.of("f"),
                List.of("service"),
                List.of(new Job("g", "h"))));
    assertThat(addon.exclude().deployments()).containsExactly("a");
    assertThat(addon.osConfVersion()).isEqualTo("22.10");
    assertThat(addon.script()).isEqualTo(Addon.Script.OTHER);
    assertThat(Json.write(addon)).doesNotContain("hunter2");
  }

  @Test
  void theConfigThatSutureWritesReadsBackWithItsScopeAndScript() {
    List<String> groups = List.of("worker", "worker-\"x\": [y]");
    String yaml = new ApplyRuntimeConfig("own", "d: 1", groups, "22.10", SCRIPT).yaml("mark");

    Addon addon = addon(yaml);

    assertThat(addon.include().deployments()).containsExactly("d: 1");
    assertThat(addon.include().groups()).isEqualTo(groups);
    assertThat(BoshYaml.parse(yaml, "").at("/addons/0/jobs/0/properties/script").asText())
        .isEqualTo(SCRIPT);
    assertThat(addon.script()).isEqualTo(Addon.Script.SUTURE);
  }

  @Test
  void aFixThatIsCommentedOutIsNoFix() {
    String fix = "sed -i s_meta-data/hostname_x_ kubelet_ctl kube_proxy_ctl";

    assertThat(Addon.Script.of(fix, SCRIPT)).isEqualTo(Addon.Script.ARTICLE);
    assertThat(Addon.Script.of("  # " + fix, SCRIPT)).isEqualTo(Addon.Script.OTHER);
  }

  @Test
  void aGroupThatOnlyHasInstancesStillCounts() {
    JsonNode manifest = BoshYaml.parse("instance_groups: [{name: worker}]", "");
    List<Deployments.Instance> instances =
        List.of(new Deployments.Instance("worker-new", "1", "i-1"));

    assertThat(Manifests.deployment("d", List.of(), manifest, instances).groups())
        .extracting(Deployment.Group::name)
        .containsExactly("worker", "worker-new");
  }

  @Test
  void brokenYamlIsNamedAndNotQuoted() {
    assertThatThrownBy(() -> BoshYaml.parse("password: [hunter2", "the manifest"))
        .hasMessageContaining("the manifest")
        .hasMessageNotContaining("hunter2");
  }

  private static Addon addon(String yaml) {
    return Manifests.addons(BoshYaml.parse(yaml, ""), new ConfigRef("any", "1"), SCRIPT).get(0);
  }
}
