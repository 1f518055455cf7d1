package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.report.Log;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NearMissTest extends LiveGameTest {
    private List<String> warningsFor(String members) {
        return game.script("A", members).open().log.latest().stream()
                .filter(entry -> entry.level() != Log.Level.INFO)
                .map(Log.Entry::text)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "Update(float dt), update(float)",
        "update(double dt), update(float)",
        "update(), update(float)",
        "upadte(float dt), update(float)",
        "late_update(float dt), lateUpdate(float)",
        "Start(), start()",
        "start(float dt), start()",
        "onDestroy(), onDestroyed()",
        "onCreate(), onCreated()"
    })
    void aMethodThatMissesAHookGetsAWarning(String method, String hook) {
        assertThat(warningsFor("void " + method + " {}"))
                .singleElement()
                .asString()
                .startsWith("scripts/A.java:2:")
                .contains("Did you mean " + hook);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "void restart() {}",
                "void update(String text) {}",
                "void start(int level) {}",
                "int stars() { return 0; }",
                "void update(double dt) {} public void update(float dt) { update((double) dt); }"
            })
    void anHonestHelperGetsNone(String members) {
        assertThat(warningsFor(members)).isEmpty();
    }
}
