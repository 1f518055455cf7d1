package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A script that waits inside the JDK, deaf to interrupts, cannot be ended. */
class StuckIT extends EndToEnd {
    @Test
    void statusNamesTheLineAndQuitStillEndsTheProcess() throws IOException {
        Running engine = game.save("Waiter", component("Waiter", """
                        @Override public void update(float dt) {
                            new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
                        }
                        """))
                .scene("main", "a", "Waiter")
                .start("--no-watch");

        engine.eventually(() -> assertThat(strings(engine.status("suspended")))
                .singleElement()
                .asString()
                .startsWith("Waiter.java:4: the game is stuck"));
        assertThat(game.molt("status").succeeded().out()).contains("Waiter.java:4");
        assertThat(engine.refusal("ls")).contains("Waiter.java:4");

        engine.quit();
        game.molt("status").exitedWith(3);
    }
}
