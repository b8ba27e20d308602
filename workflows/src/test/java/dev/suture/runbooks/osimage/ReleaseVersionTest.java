package dev.suture.runbooks.osimage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 100)
class ReleaseVersionTest {
  /** The numbers fill the places marked with #. */
  private static ReleaseVersion version(String form, int... numbers) {
    String text = form;
    for (int number : numbers) {
      text = text.replaceFirst("#", String.valueOf(number));
    }
    return ReleaseVersion.parse(text).orElseThrow();
  }

  @Property(seed = "1")
  void everySpellingOfAPrefixMatches(
      @ForAll @IntRange(max = 99) int minor, @ForAll @IntRange(max = 99) int patch) {
    ReleaseVersion release = version("v1.#.#+vmware.1-fips-vkr.2", minor, patch);
    for (String start : List.of("1.#.#", "v1.#.#")) {
      for (String end : List.of("", "+vmware.1", "---vmware.1-fips", "---vmware.1-fips-vkr.2")) {
        assertThat(release.startsWith(version(start + end, minor, patch))).isTrue();
      }
    }
  }

  @Property(seed = "2")
  void aLongerNumberIsNoMatch(
      @ForAll @IntRange(min = 1, max = 99) int number, @ForAll @IntRange(max = 9) int digit) {
    for (String form : List.of("v1.#", "v1.33.#", "v1.33.6+vmware.1-vkr.#")) {
      ReleaseVersion longer = version(form, number * 10 + digit);
      assertThat(longer.startsWith(version(form, number))).isFalse();
    }
  }

  @Property(seed = "3")
  void everyNumberOrdersByValue(
      @ForAll @IntRange(max = 120) int a, @ForAll @IntRange(max = 120) int b) {
    for (String form : List.of("v1.#.0", "v1.33.#", "v1.33.6+vmware.#", "v1.33.6---x.1-vkr.#")) {
      assertThat(Integer.signum(version(form, a).compareAge(version(form, b))))
          .isEqualTo(Integer.compare(a, b));
    }
  }

  @Example
  void aFipsBuildIsAsOldAsThePlainOne() {
    ReleaseVersion fips = version("v1.33.6+vmware.1-fips-vkr.2");
    assertThat(fips.compareAge(version("v1.33.6+vmware.1-vkr.2"))).isZero();
    assertThat(fips.compareAge(version("v1.33.6+vmware.1-vkr.1"))).isPositive();
  }

  @Example
  void prefixLabelsUseTheSpellingOfNames() {
    assertThat(version("1.33.6+vmware.1").prefixLabels())
        .containsExactly("v1", "v1.33", "v1.33.6", "v1.33.6---vmware", "v1.33.6---vmware.1");
  }

  @Example
  void otherTextIsNoVersion() {
    for (String text : List.of("", "v1", "latest", "v1.33.", "v1.33.6+", "v1.33+x", "v1.33.6 ")) {
      assertThat(ReleaseVersion.parse(text)).as(text).isEmpty();
    }
  }
}
