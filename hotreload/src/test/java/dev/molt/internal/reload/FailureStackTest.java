package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.report.Log;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The log has a failure's stack, and the status one line. */
class FailureStackTest extends LiveGameTest {
    @Test
    void theLogHasTheFramesOfLibrariesAndEveryCause() {
        game.script("A", """
                public void update(float dt) { try { new com.fasterxml.jackson.databind.ObjectMapper().readTree("{"); }
                    catch (Exception e) { throw new IllegalStateException("bad level", e); } }""").play("A");
        assertThat(stacks())
                .singleElement()
                .asString()
                .contains(
                        "IllegalStateException: bad level. Save a fix to resume it.\n\tat A.update(A.java:3)",
                        "Caused by: com.fasterxml.jackson.",
                        "ObjectMapper.readTree(");
        assertThat(game.suspended()).isEqualTo("A.java:3: A.A failed in update: IllegalStateException: bad level");
    }

    @Test
    void theEnginesFramesBelowTheScriptAreLeftOutAndThoseAboveItStay() {
        game.script("A", "public void draw(Canvas canvas) { actor().setParent(actor()); }")
                .play("A");
        new Renderer(game.world()).screenshot();
        assertThat(stacks())
                .singleElement()
                .asString()
                .contains("LiveActor.setParent(")
                .endsWith("\tat A.draw(A.java:2)");
    }

    @Test
    void aCauseThatEndsInAFullStopGetsNoSecondOne() {
        game.script("A", "public void update(float dt) { throw new IllegalStateException(\"No level.\"); }")
                .play("A");
        assertThat(stacks()).singleElement().asString().contains("No level. Save a fix");
    }

    @Test
    void aRefusedRequestLogsItsStackOnce() {
        game.script("A", "int n = Integer.parseInt(\"x\");").open();
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> game.spawn("a", "A")).hasMessageStartingWith("A.java:2: ");
        }
        assertThat(stacks()).singleElement().asString().contains("java.lang.Integer.parseInt(");
    }

    @Test
    void anExceptionThatCannotDescribeItselfStillHasItsFrames() {
        game.script("A", """
                static class Odd extends RuntimeException { public String getMessage() { return getMessage(); } }
                public void update(float dt) { throw new Odd(); }""").play("A");
        assertThat(stacks()).singleElement().asString().contains("A$Odd\n\tat A.update(A.java:3)");
    }

    private List<String> stacks() {
        return game.log.latest().stream()
                .filter(entry -> !entry.stack().isEmpty())
                .map(Log.Entry::toString)
                .toList();
    }
}
