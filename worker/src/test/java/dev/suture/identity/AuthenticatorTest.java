package dev.suture.identity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.settings.SecretRef;
import dev.suture.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthenticatorTest {
  private final String token = Tokens.newSecret();
  private final List<Account> accounts = new ArrayList<>();
  private final Map<String, String> issued = new HashMap<>();
  private final Authenticator authenticator =
      new Authenticator(() -> accounts, hash -> Optional.ofNullable(issued.get(hash)));

  @TempDir Path folder;

  @Test
  void knowsAUserByTheTokenThatIsInTheFileNow() throws IOException {
    add("ana", token + "\r\n");
    assertThat(authenticator.authenticate(token).map(User::name)).contains("ana");

    Files.writeString(folder.resolve("ana"), Tokens.newSecret());
    assertThat(authenticator.authenticate(token)).isEmpty();
  }

  @Test
  void takesNoHashInPlaceOfItsToken() throws IOException {
    add("ana", token);

    assertThat(authenticator.authenticate(Sha256.hex(token))).isEmpty();
  }

  @Test
  void refusesASharedOrShortTokenAndLetsTheOthersIn() throws IOException {
    String own = Tokens.newSecret();
    add("ana", token);
    add("bo", token);
    add("cy", "short");
    add("di", own);

    assertThat(authenticator.authenticate(token)).isEmpty();
    assertThat(authenticator.authenticate("short")).isEmpty();
    assertThat(authenticator.authenticate(own)).isPresent();
    assertThat(Authenticator.unusableTokens(accounts))
        .containsExactly(
            "users ana and bo share one token",
            "user cy cannot sign in: the token in file:cy is shorter than 16 characters");
  }

  @Test
  void endsAnIssuedTokenWhenItsUserLeavesTheConfig() throws IOException {
    add("ana", Tokens.newSecret());
    issued.put(Sha256.hex(token), "ana");
    assertThat(authenticator.authenticate(token)).isPresent();

    accounts.clear();
    assertThat(authenticator.authenticate(token)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "VIEWER, viewer",
    "OPERATOR, viewer operator alerter",
    "APPROVER, viewer approver",
    "ADMIN, viewer operator approver admin alerter",
    "ALERTER, alerter"
  })
  void givesEachRoleOnlyWhatItIncludes(Role held, String included) {
    User user = new User("ana", List.of(), List.of(Grant.everywhere(held)));

    assertThat(Arrays.stream(Role.values()).filter(user::canSomewhere).map(Role::label))
        .containsExactly(included.split(" "));
  }

  @Test
  void keepsEachRoleToItsOwnTargets() {
    List<Grant> grants =
        List.of(new Grant(Role.OPERATOR, Set.of("test")), new Grant(Role.APPROVER, Set.of("prod")));
    User user = new User("ana", List.of(), grants);

    assertThat(user.can(Role.APPROVER, "test")).isFalse();
    assertThat(user.can(Role.OPERATOR, "prod")).isFalse();
    assertThat(user.limit(Role.VIEWER)).contains(Set.of("test", "prod"));
    assertThat(user.limit(Role.ADMIN)).contains(Set.of());
    assertThat(user.canEverywhere(Role.VIEWER)).isFalse();
  }

  private void add(String name, String secret) throws IOException {
    Files.writeString(folder.resolve(name), secret);
    User user = new User(name, List.of(), List.of(Grant.everywhere(Role.VIEWER)));
    accounts.add(new Account(user, new SecretRef("file:" + name), folder));
  }
}
