package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.NewValue;
import dev.molt.internal.control.command.WorldEdit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One undo step that moves, turns or scales some actors, by {@code set} commands. */
final class PoseEdit {
    private final AsyncCommands asyncCommands;
    private final AtomicReference<@Nullable UnaryOperator<List<Pose>>> waiting = new AtomicReference<>();

    // These three fields are used only on the worker thread that sends the commands, so they need no lock.
    private List<Pose> atStart = List.of();
    private List<Pose> sent = List.of();
    private boolean refused;

    /**
     * Begins the undo step. The actors' starting poses are read on the command worker, once all earlier commands have
     * run. Otherwise two quick presses of an arrow key would both start from the same position.
     */
    PoseEdit(AsyncCommands asyncCommands, List<Integer> actors) {
        this.asyncCommands = asyncCommands;
        asyncCommands.beginGesture();
        asyncCommands.later(() -> {
            atStart = asyncCommands.read(world -> Pose.ofTopmost(world, actors)).orElse(List.of());
            sent = atStart;
        });
    }

    /**
     * Gives the actors the poses that {@code fromStart} computes from their starting poses. If the previous change has
     * not been sent to the game yet, it is dropped, so that a slow game does not lag behind the mouse.
     */
    void change(UnaryOperator<List<Pose>> fromStart) {
        if (waiting.getAndSet(fromStart) == null) {
            asyncCommands.later(() -> {
                UnaryOperator<List<Pose>> latest = waiting.getAndSet(null);
                if (latest != null && !atStart.isEmpty()) {
                    send(latest.apply(atStart));
                }
            });
        }
    }

    void end() {
        asyncCommands.endGesture();
    }

    private void send(List<Pose> poses) {
        for (int i = 0; i < poses.size(); i++) {
            Pose pose = poses.get(i);
            Map<String, JsonNode> before = sent.get(i).attributes();
            pose.attributes().forEach((name, value) -> {
                // Send nothing more after an error, or each move of the mouse would log it again.
                if (!refused && !value.equals(before.get(name))) {
                    refused = !asyncCommands
                            .runNow(new WorldEdit.SetField(pose.word() + "." + name, new NewValue.Exact(value)))
                            .ok();
                }
            });
        }
        sent = poses;
    }
}
