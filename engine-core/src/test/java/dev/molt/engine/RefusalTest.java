package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.MoltException;
import dev.molt.internal.core.script.Failure;
import org.junit.jupiter.api.Test;

/** This class shares the engine's class path, so its lines count as a script's, as a host's do. */
class RefusalTest {
    @Test
    void onlyLinesThatTheEngineCalledAreBlamedForARefusal() {
        assertThat(blamesAScript(new MoltException("No actor."))).isFalse();
        assertThat(blamesAScript(refusalInAScript())).isTrue();
    }

    private static MoltException refusalInAScript() {
        return new MoltException("No actor.");
    }

    private static boolean blamesAScript(MoltException refusal) {
        Failure failure = Failure.of(refusal);
        assertThat(failure.places()).isNotEmpty();
        return failure.aroseInScriptCalledFromHere();
    }
}
