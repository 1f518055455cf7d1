package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.document.Editor;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a game that records its play, and patches what can be patched. */
@Timeout(120)
public abstract class TimeTest {
    public static final String WALKER = """
            public int pace = 1; public int x;
            public void update(float dt) { if (input().down("right")) x += pace; actor().position().x = x; }
            """;
    public static final String SECOND_RUN_DIFFERS = "A second run";

    public Path folder;
    public Editor editor;

    @BeforeEach
    void makeProject(@TempDir Path empty) {
        folder = empty;
        editor = new Editor(folder);
    }

    @AfterEach
    void closeProject() {
        editor.close();
    }

    /** Starts with a scene whose actor {@code a} has the script {@code A}. */
    public void begin(String body) {
        editor.script("A", body).start(Settings.DEFAULT, false).run("spawn a A");
    }

    /** Stands for 10 frames, walks for 20, and stands for 10. */
    public void walk(String more) {
        begin(WALKER + more);
        editor.run("step 10", "key right down", "step 20", "key right up", "step 10");
    }

    /** Saves an edit of a script, which must land. */
    public void change(String script, String from, String to) {
        String path = "scripts/" + script + ".java";
        assertThat(editor.read(path)).contains(from);
        editor.write(path, editor.read(path).replace(from, to)).run("reload");
    }

    public JsonNode result(String command) {
        Reply reply = editor.attempt(command);
        assertThat(reply.ok()).as("%s: %s", command, reply.text()).isTrue();
        return reply.result();
    }

    /** The field's value after those commands. */
    public long number(String field, String... commands) {
        editor.run(commands);
        return result("get " + field).asLong();
    }

    public long frame() {
        return result("timeline").get("frame").asLong();
    }

    public String log() {
        return session().world().log().latest().toString();
    }

    public Session session() {
        return editor.commands().project().session();
    }

    public History history() {
        return editor.commands().history();
    }

    <T> T onGameThread(Supplier<T> work) {
        return session().mailbox().call(work);
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(assertion);
    }

    public void awaitPause() {
        eventually(() -> assertThat(session().state()).isEqualTo(PlayState.PAUSED));
    }

    /** Plays 70 frames, and then visits them out of order. The field must change along the way, and be at each frame what it was. */
    public void assertGoesBack(String field) {
        List<String> seen = new ArrayList<>();
        editor.run("step 0");
        seen.add(editor.get(field));
        for (int frame = 1; frame <= 70; frame++) {
            editor.run("step");
            seen.add(editor.get(field));
        }
        assertThat(Set.copyOf(seen.subList(1, seen.size()))).as(log()).hasSizeGreaterThan(1);
        for (int frame : new int[] {69, 0, 3, 41, 12, 70, 30, 1}) {
            editor.run("seek " + frame);
            assertThat(editor.get(field)).as("frame %d", frame).isEqualTo(seen.get(frame));
        }
        for (int frame = 2; frame <= 70; frame++) {
            editor.run("step");
            assertThat(editor.get(field)).as("step to %d", frame).isEqualTo(seen.get(frame));
        }
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }
}
