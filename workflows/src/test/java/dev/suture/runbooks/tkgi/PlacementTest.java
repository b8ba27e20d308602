package dev.suture.runbooks.tkgi;

import static dev.suture.runbooks.tkgi.Situation.DEPLOYMENT;
import static dev.suture.runbooks.tkgi.Situation.NO_FILTER;
import static dev.suture.runbooks.tkgi.Situation.OWN_CONFIG;
import static dev.suture.runbooks.tkgi.Situation.PRE_START;
import static dev.suture.runbooks.tkgi.Situation.SYSCTL;
import static dev.suture.runbooks.tkgi.Situation.filter;
import static dev.suture.runbooks.tkgi.Situation.group;
import static dev.suture.runbooks.tkgi.Situation.onGroups;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.suture.plan.Change;
import dev.suture.plan.Verdict;
import dev.suture.runbooks.tkgi.Addon.Script;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private final Situation situation = new Situation();

  @Test
  void reachesTheLinuxWorkersOfOneDeployment() {
    situation.groups.addAll(
        List.of(group("worker-large"), group("windows-worker"), group("workers2")));

    ApplyRuntimeConfig config = situation.plannedConfig();

    assertThat(config.name()).isEqualTo(OWN_CONFIG);
    assertThat(config.deployment()).isEqualTo(DEPLOYMENT);
    assertThat(config.groups()).containsExactly("worker", "worker-large");
  }

  @Test
  void aConfigWithoutAScopeOrANameOfItsOwnCannotBeMade() {
    List<Runnable> attempts =
        List.of(
            () -> new ApplyRuntimeConfig("own", "", List.of("worker"), "1", "#!/bin/sh"),
            () -> new ApplyRuntimeConfig("own", DEPLOYMENT, List.of(), "1", "#!/bin/sh"),
            () ->
                new ApplyRuntimeConfig("default", DEPLOYMENT, List.of("worker"), "1", "#!/bin/sh"));

    attempts.forEach(
        attempt -> assertThatThrownBy(attempt::run).hasMessageContaining("own name, and a scope"));
  }

  @Test
  void refusesADeploymentWithNoLinuxWorkers() {
    situation.groups.remove(group("worker"));

    situation.assertVerdict(Verdict.BLOCKED, "no group of Linux workers");
  }

  @Test
  void namesTheConfigThatAlreadyHasTheJob() {
    situation.config("runtime-fluentd", NO_FILTER, PRE_START, "22.2.1", Script.OTHER);

    situation.assertVerdict(Verdict.BLOCKED, "'runtime-fluentd'", "'worker'");
  }

  @Test
  void namesTheManifestWhenItHasTheJob() {
    situation.groups.add(group("worker-gpu", PRE_START));

    situation.assertVerdict(Verdict.BLOCKED, "manifest", "'worker-gpu'");
  }

  @Test
  void theJobElsewhereIsNoConflict() {
    situation.config("masters", onGroups("master"), PRE_START, "22.2.1", Script.OTHER);
    situation.config(
        "harbor", filter(List.of("harbor"), List.of("worker")), PRE_START, "20", Script.OTHER);

    assertThat(situation.plannedConfig().osConfVersion()).isEqualTo("22.2.1");
  }

  @Test
  void anExclusionNeedsAllItsKeysToMatch() {
    exclude(filter(List.of(DEPLOYMENT), List.of("master")));
    situation.assertVerdict(Verdict.BLOCKED);

    exclude(filter(List.of(DEPLOYMENT), List.of()));
    situation.assertVerdict(Verdict.AFFECTED);
  }

  @Test
  void reusesAVersionThatIsPinnedOnAnyGroup() {
    situation.uploaded.add("21.0.0");
    situation.config("tuning", onGroups("master"), SYSCTL, "21.0.0", Script.OTHER);

    assertThat(situation.plannedConfig().osConfVersion()).isEqualTo("21.0.0");
    assertThat(situation.changes()).extracting(Change::kind).doesNotContain("UploadRelease");
  }

  @Test
  void refusesAPinThatCannotWork() {
    situation.manifestOsConf = "20";
    situation.assertVerdict(Verdict.BLOCKED, "os-conf 20 by the manifest");

    situation.config("tuning", NO_FILTER, SYSCTL, "21.0.0", Script.OTHER);
    situation.assertVerdict(Verdict.BLOCKED, "several versions", "'tuning'");
  }

  @Test
  void theArticlesAddonLeadsStraightToTheUpgrade() {
    situation.uploaded.add("22.2.1");
    situation.config("default", onGroups("worker"), PRE_START, "22.2.1", Script.ARTICLE);

    assertThat(situation.changes()).extracting(Change::kind).containsExactly("UpgradeCluster");
  }

  @Test
  void coversThePoolsThatTheArticlesAddonMisses() {
    situation.groups.add(group("worker-large"));
    situation.config("default", onGroups("worker"), PRE_START, "22.2.1", Script.ARTICLE);

    assertThat(situation.plannedConfig().groups()).containsExactly("worker-large");
  }

  @Test
  void twoFixesOnOneGroupAreAConflict() {
    situation.prepare();
    situation.config("default", onGroups("worker"), PRE_START, "22.2.1", Script.ARTICLE);

    situation.assertVerdict(Verdict.BLOCKED, "'default'", OWN_CONFIG);
  }

  @Test
  void anEditedConfigOfOurNameIsNeverReplaced() {
    situation.config(OWN_CONFIG, onGroups("worker"), PRE_START, "22.2.1", Script.ARTICLE);

    situation.assertVerdict(Verdict.BLOCKED, "not as Suture would write it");
  }

  private void exclude(Filter excluded) {
    ConfigRef config = new ConfigRef("other", "3");
    situation.addons.clear();
    situation.addons.add(
        new Addon(
            config, "other", NO_FILTER, excluded, List.of(PRE_START), "22.2.1", Script.OTHER));
  }
}
