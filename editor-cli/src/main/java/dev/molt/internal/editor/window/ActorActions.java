package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Component;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.StringSelection;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.joml.Vector2f;

/** What the tree, the viewport and the toolbar do with the selected actors. Each action is one undo step. */
final class ActorActions {
    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private final Log log;

    /**
     * The user's actions wait here while a command is creating actors. For example, Delete pressed right after Ctrl+D
     * (duplicate) then acts on the copies, and not on the originals.
     */
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    private boolean making;

    ActorActions(AsyncCommands asyncCommands, ActorSelection selection, Log log) {
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        this.log = log;
    }

    void add(Component parent) {
        Dialogs.askText(parent, "Add actor", "Name", "actor")
                .ifPresent(name -> make(selected -> Optional.of(new WorldEdit.Spawn(name, List.of()))));
    }

    void place(String prefab, float x, float y) {
        make(selected -> asyncCommands
                .read(world -> freeName(world, prefab.substring(prefab.lastIndexOf('/') + 1)))
                .map(name -> new WorldEdit.PlacePrefab(prefab, name, new Vector2f(x, y))));
    }

    /** Adds a new actor at x, y with one component. {@code component} is its JSON, in the format of a scene file. */
    void addWith(ObjectNode component, String baseName, float x, float y) {
        make(selected -> asyncCommands.read(world -> freeName(world, baseName)).map(name -> {
            ObjectNode clip = Json.object();
            ObjectNode actor = clip.putArray("actors").addObject().put("id", 1).put("name", name);
            actor.putArray("position").add(x).add(y);
            actor.putArray("components").add(component);
            return new WorldEdit.Paste(Json.line(clip));
        }));
    }

    void makePrefab(Component parent) {
        selection
                .word()
                .ifPresent(actor -> asyncCommands.ask(
                        new Command.GetField(actor + ".name"),
                        name -> Dialogs.askText(
                                        parent,
                                        "Make prefab",
                                        "Name of the prefab",
                                        name.result().asText(""))
                                .ifPresent(scene -> asyncCommands.run(new Command.MakePrefab(actor, scene)))));
    }

    void duplicate() {
        make(selected -> Optional.of(topmost(selected))
                .filter(actors -> !actors.isEmpty())
                .map(actors -> new WorldEdit.Duplicate(actors, null)));
    }

    void copy() {
        asOneStep(this::copyNow);
    }

    void cut() {
        asOneStep(actors -> {
            if (copyNow(actors)) {
                destroyNow(actors);
            }
        });
    }

    void paste() {
        make(selected -> {
            try {
                Object clip = Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
                return Optional.of(new WorldEdit.Paste(clip.toString()));
            } catch (UnsupportedFlavorException | IOException | IllegalStateException noText) {
                log.warn("The clipboard holds no actors. Select some, and copy them first.");
                return Optional.empty();
            }
        });
    }

    void delete() {
        asOneStep(this::destroyNow);
    }

    /** Moves the selected actors under {@code parent}, or to the top level for {@link ActorSelection#NONE}. */
    void reparent(int parent) {
        asOneStep(actors -> actors.forEach(actor -> asyncCommands.runNow(
                new WorldEdit.Reparent(actor, parent == ActorSelection.NONE ? null : "#" + parent))));
    }

    void nudge(double dx, double dy) {
        inTurn(() -> {
            PoseEdit edit = new PoseEdit(asyncCommands, selection.ids());
            edit.change(
                    poses -> poses.stream().map(pose -> pose.movedBy(dx, dy)).toList());
            edit.end();
        });
    }

    /**
     * Runs a command that creates actors, and then selects the new actors. The function {@code command} builds the
     * command from the ids of the selected actors, and is called on the command worker thread.
     */
    private void make(Function<List<Integer>, Optional<WorldEdit>> command) {
        inTurn(() -> {
            List<Integer> selected = selection.ids();
            making = true;
            asyncCommands.later(() -> {
                try {
                    command.apply(selected)
                            .map(asyncCommands::runNow)
                            .filter(Reply::ok)
                            .ifPresent(reply -> SwingUtilities.invokeLater(() -> select(reply.result())));
                } finally {
                    SwingUtilities.invokeLater(() -> {
                        making = false;
                        runWaiting();
                    });
                }
            });
        });
    }

    private void select(JsonNode made) {
        Stream<JsonNode> ids = made.has("ids") ? made.path("ids").valueStream() : Stream.of(made.path("id"));
        selection.set(ids.map(JsonNode::asInt).toList());
    }

    /**
     * Runs the work on the command worker thread, so that all its edits form one undo step. It is skipped if nothing is
     * selected. The work gets the selected actors as command arguments, such as {@code #3}. An actor whose ancestor is
     * also selected is left out.
     */
    private void asOneStep(Consumer<List<String>> work) {
        inTurn(() -> {
            List<Integer> selected = selection.ids();
            asyncCommands.beginGesture();
            asyncCommands.later(() -> Optional.of(topmost(selected))
                    .filter(actors -> !actors.isEmpty())
                    .ifPresent(work));
            asyncCommands.endGesture();
        });
    }

    private void inTurn(Runnable action) {
        waiting.add(action);
        runWaiting();
    }

    private void runWaiting() {
        while (!making && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private List<String> topmost(List<Integer> actors) {
        return asyncCommands.read(world -> Pose.ofTopmost(world, actors)).orElse(List.of()).stream()
                .map(Pose::word)
                .toList();
    }

    private boolean copyNow(List<String> actors) {
        Reply reply = asyncCommands.runNow(new Command.CopyActors(actors));
        if (reply.ok()) {
            Toolkit.getDefaultToolkit()
                    .getSystemClipboard()
                    .setContents(new StringSelection(Json.line(reply.result())), null);
        }
        return reply.ok();
    }

    private void destroyNow(List<String> actors) {
        actors.forEach(actor -> asyncCommands.runNow(new WorldEdit.Destroy(actor)));
    }

    private static String freeName(LiveWorld world, String base) {
        String name = base;
        for (int number = 2; world.actors().oldestNamed(name) != null; number++) {
            name = base + number;
        }
        return name;
    }
}
