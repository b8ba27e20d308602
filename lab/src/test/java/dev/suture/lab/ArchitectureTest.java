package dev.suture.lab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Each may use only those before it. */
  private static final List<String> MODULES = List.of("workflows", "activities", "worker", "lab");

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.suture");

  private static DescribedPredicate<JavaClass> in(String module) {
    return DescribedPredicate.describe(
        "are in " + module,
        type ->
            type.getSource()
                .filter(source -> source.getUri().toString().contains("/" + module + "/target/"))
                .isPresent());
  }

  @Test
  void modulesDependOneWay() {
    for (int lower = 0; lower < MODULES.size(); lower++) {
      for (String higher : MODULES.subList(lower + 1, MODULES.size())) {
        noClasses()
            .that(in(MODULES.get(lower)))
            .should()
            .dependOnClassesThat(in(higher))
            .check(SOURCE);
      }
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.suture.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void workflowCodeDoesNoInputOrOutput() {
    noClasses()
        .that(in("workflows"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.io..", "java.nio.file..", "java.net..", "java.sql..", "java.util.concurrent..")
        .check(SOURCE);
  }

  @Test
  void workflowCodeReadsNoClockAndRollsNoDice() {
    DescribedPredicate<JavaMethodCall> unrepeatable =
        DescribedPredicate.describe(
            "it cannot be replayed",
            call -> {
              JavaClass owner = call.getTargetOwner();
              boolean clock =
                  owner.getPackageName().equals("java.time")
                      && call.getName().matches("now|system.*|instant|millis");
              boolean dice =
                  owner.getPackageName().startsWith("java.") && call.getName().startsWith("random");
              return clock
                  || dice
                  || owner.isEquivalentTo(System.class)
                  || owner.isEquivalentTo(Thread.class)
                  || owner.isAssignableTo(Random.class);
            });

    noClasses().that(in("workflows")).should().callMethodWhere(unrepeatable).check(SOURCE);
  }
}
