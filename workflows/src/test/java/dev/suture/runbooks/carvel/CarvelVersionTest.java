package dev.suture.runbooks.carvel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CarvelVersionTest {
  private static CarvelVersion version(String text) {
    return CarvelVersion.parse(text).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "2.11.2+vmware.1-tkg.1, v2.11.2+vmware.1-tkg.2",
    "2.11.2+vmware.1-tkg.2, 2.11.2+vmware.1-tkg.10",
    "2.9.1+vmware.1-tkg.1, 2.11.2+vmware.1-tkg.2",
    "2.11.2+vmware.1-tkg.2, 2.11.2+vmware.2-tkg.1",
    "2.11.2+vmware.1-tkg.2, 2.11.2+vmware.1-vks.1",
    "2.11.2, 2.11.2+vmware.1-tkg.2",
    "2.11.2+vmware.2, 2.11.2+vmware.1-tkg.2",
    "2.11.2+vmware.10-tkg.1, 2.11.2+vmware.2-tkg.1",
    "2.11.2-rc.1+vmware.9, 2.11.2"
  })
  void ordersAsCarvelDoes(String lower, String higher) {
    assertThat(version(lower)).isLessThan(version(higher));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2.11", "latest", ">=2.0.0"})
  void otherTextIsNoVersion(String text) {
    assertThat(CarvelVersion.parse(text)).isEmpty();
  }

  @Property(seed = "7", tries = 500)
  void theOrderIsTotal(
      @ForAll("versions") CarvelVersion a,
      @ForAll("versions") CarvelVersion b,
      @ForAll("versions") CarvelVersion c) {
    assertThat(Integer.signum(a.compareTo(b))).isEqualTo(-Integer.signum(b.compareTo(a)));
    assertThat(a.compareTo(b) == 0).isEqualTo(a.equals(b));
    if (a.compareTo(b) <= 0 && b.compareTo(c) <= 0) {
      assertThat(a).isLessThanOrEqualTo(c);
    }
  }

  @Provide
  Arbitrary<CarvelVersion> versions() {
    Arbitrary<List<String>> release = Arbitraries.of("2", "11").list().ofSize(3);
    Arbitrary<List<String>> parts =
        Arbitraries.of("1", "2", "10", "1-tkg", "vmware").list().ofMaxSize(2);
    return Combinators.combine(release, parts, parts).as(CarvelVersion::new);
  }
}
