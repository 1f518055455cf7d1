package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molt.internal.control.document.Editor;
import dev.molt.internal.core.session.PlayState;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventFeedTest {
    @Test
    void aWindowLearnsOfCommandsFromAnotherSource(@TempDir Path folder) {
        try (Editor editor = new Editor(folder).script("Door", Editor.DOOR).start()) {
            AtomicReference<List<ActorRow>> actors = new AtomicReference<>();
            AtomicReference<EngineStatus> status = new AtomicReference<>();
            EventFeed events = new EventFeed(editor.commands(), Runnable::run);
            events.onActors(() -> true, actors::set);
            events.onStatus(status::set);

            editor.run("spawn child Door", "spawn top", "reparent child top", "step 3");

            await().untilAsserted(() -> {
                assertThat(actors.get())
                        .containsExactly(
                                new ActorRow(2, "top", null, "", false, List.of()),
                                new ActorRow(1, "child", 2, "", false, List.of("Door")));
                assertThat(status.get())
                        .extracting(EngineStatus::state, EngineStatus::frame, EngineStatus::dirty)
                        .containsExactly(PlayState.PAUSED, 3L, true);
            });
        }
    }
}
