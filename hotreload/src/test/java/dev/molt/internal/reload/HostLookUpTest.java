package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.molt.hotreload.HostLibrary;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library on a host's class path finds script classes by name. */
class HostLookUpTest extends LiveGameTest {
    @BeforeEach
    void needTheAgent() {
        assumeTrue(game.patches());
    }

    @Test
    void itFindsTheCurrentClassAndHoldsNoOldOne() {
        assertThat(play(game).get("A.found")).isEqualTo("true true true");
        assertThat(game.touch("Dto").set("A", "found", "").step(1).get("A.found"))
                .isEqualTo("true true true");
        game.assertOldCodeUnloads();
    }

    @Test
    void eachOfTwoProjectsFindsItsOwnClass(@TempDir Path folder) {
        play(game);
        try (LiveGame other = new LiveGame(folder).swapOnly()) {
            assertThat(play(other).get("A.found")).isEqualTo("true true true");
            assertThat(game.set("A", "found", "").step(1).get("A.found")).isEqualTo("true true true");
        }
    }

    @Test
    void theHostFindsAScriptUntilTheProjectIsClosed(@TempDir Path folder) throws ClassNotFoundException {
        try (LiveGame other = play(new LiveGame(folder))) {
            assertThat(HostLibrary.find("Dto"))
                    .isSameAs(other.project().scripts().classNamed("Dto"));
        }
        assertThatThrownBy(() -> HostLibrary.find("Dto")).isInstanceOf(ClassNotFoundException.class);
    }

    private static LiveGame play(LiveGame project) {
        return project.hosted()
                .source("Dto", "public class Dto implements java.io.Serializable {}")
                .source("A", """
                import static dev.molt.hotreload.HostLibrary.*;
                public class A extends Component { String found;
                    public void update(float dt) { try {
                        found = (find("Dto") == Dto.class) + " " + (find("[[LDto;") == Dto[][].class) + " " + (copy(new Dto()) instanceof Dto);
                    } catch (Exception e) { found = e.toString(); } } }""")
                .play("A");
    }
}
