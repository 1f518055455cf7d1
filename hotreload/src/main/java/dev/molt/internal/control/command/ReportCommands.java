package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.OutdatedSetUp;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.Report;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.Retirement;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that report the engine's state. */
record ReportCommands(LiveProject project, History history, Document document, GameThread game) {
    /**
     * The most levels of indentation in a list of actors. Without a limit, the text for a long chain of parents and
     * children would grow with the square of the chain's length.
     */
    private static final int DEEPEST_INDENT = 20;

    EngineStatus status() {
        try {
            return game.call(() -> status(List.of()));
        } catch (GameThread.GameStuck stuck) {
            // A script is stuck, so the game thread cannot answer. Read the world from this thread instead.
            return status(List.of(stuck.getMessage()));
        }
    }

    Reply reload() {
        // A reload would wait for ever for a stuck game thread. This call throws instead if it is stuck.
        game.call(() -> {
            SavedFiles.applyInputSettings(project.session());
            return true;
        });
        Report report = project.pipeline().reloadAll();
        List<String> warnings = new ArrayList<>(report.warnings());
        project.noticeAssets();
        game.call(() -> {
            document.disk().noticeDisk().ifPresent(warnings::add);
            world().context().settingsError().ifPresent(warnings::add);
            SavedFiles.applyPrefabs(project.session());
            return true;
        });
        return reloaded(report, warnings, game.call(this::errors));
    }

    static Reply reloaded(Report report, List<String> warnings, List<String> errors) {
        if (!errors.isEmpty()) {
            return Reply.failure(String.join("\n", errors));
        }
        ObjectNode result = Json.object();
        result.set("compiled", Json.strings(report.compiled()));
        result.set("reloaded", Json.strings(report.reloaded()));
        result.set("patched", Json.strings(report.patched()));
        result.set("warnings", Json.strings(warnings));
        List<String> lines = new ArrayList<>(List.of(
                report.reloaded().isEmpty() ? "No script changed." : "reloaded " + Wording.list(report.reloaded())));
        warnings.forEach(warning -> lines.add("warning: " + warning));
        return Reply.lines(result, lines, "");
    }

    Reply actors() {
        ArrayNode result = Json.array();
        List<String> lines = new ArrayList<>();
        forEachInTreeOrder((actor, depth) -> {
            LiveActor parent = actor.parent();
            PrefabLink link = actor.link();
            ObjectNode entry = result.addObject()
                    .put("id", actor.id())
                    .put("name", actor.name())
                    .put("parent", parent == null ? null : (Integer) parent.id())
                    .set(
                            "components",
                            Json.strings(
                                    actor.slots().stream().map(Slot::scriptName).toList()));
            if (link != null && link.isPlaced()) {
                entry.put("prefab", link.prefabName()).put("instance", link.root());
            }
            lines.add(("  ".repeat(Math.min(depth, DEEPEST_INDENT)) + "#" + actor.id() + " "
                            + Printable.name(actor.name()) + describe(link) + "  "
                            + actor.slots().stream()
                                    .map(ReportCommands::describe)
                                    .collect(Collectors.joining(", ")))
                    .stripTrailing());
        });
        return Reply.lines(result, lines, "The world is empty.");
    }

    List<ActorRow> actorRows() {
        List<ActorRow> rows = new ArrayList<>();
        forEachInTreeOrder((actor, depth) -> rows.add(ActorRow.of(actor)));
        return rows;
    }

    /**
     * Visits each actor before its children, with its depth. It uses no recursion, as a chain of parents may be very
     * long.
     */
    private void forEachInTreeOrder(ObjIntConsumer<LiveActor> visitor) {
        Deque<Map.Entry<LiveActor, Integer>> open = new ArrayDeque<>();
        world().actors().list().stream()
                .filter(actor -> actor.parent() == null)
                .forEach(actor -> open.add(Map.entry(actor, 0)));
        while (!open.isEmpty()) {
            int depth = open.element().getValue();
            LiveActor actor = open.remove().getKey();
            visitor.accept(actor, depth);
            List<Actor> children = actor.children();
            for (int i = children.size() - 1; i >= 0; i--) {
                open.push(Map.entry((LiveActor) children.get(i), depth + 1));
            }
        }
    }

    Reply scenes() {
        List<String> names = world().context().project().sceneNames();
        return Reply.lines(Json.strings(names), names, "There are no scenes. 'save' writes the open one.");
    }

    Reply scripts() {
        Generation current = project.scripts().current();
        Map<String, Integer> counts = new HashMap<>();
        world().pools().list().forEach(pool -> counts.put(pool.script().name(), pool.count()));
        ArrayNode result = Json.array();
        List<String> lines = new ArrayList<>();
        for (String name : new TreeSet<>(current.scriptNames())) {
            int instances = counts.getOrDefault(name, 0);
            result.addObject()
                    .put("name", name)
                    .put("file", current.fileOf(name))
                    .put("instances", instances);
            lines.add(name + "  " + current.fileOf(name) + "  " + Wording.count(instances, "instance"));
        }
        return Reply.lines(result, lines, "There are no scripts. Put a class that extends Component in scripts/.");
    }

    Reply log() {
        return log(world().log());
    }

    static Reply log(Log log) {
        List<String> lines = log.latest().stream().map(Log.Entry::toString).toList();
        return Reply.lines(Json.strings(lines), lines, "The log is empty.");
    }

    Reply leaks() {
        // Use a timeout, because a stuck game thread would never answer, and this command must still work.
        Set<ScriptLoader> kept = project.session()
                .mailbox()
                .post(history::loaders)
                .completeOnTimeout(Set.of(), 2, TimeUnit.SECONDS)
                .join();
        ObjectNode result = Json.object();
        ArrayNode loaders = result.putArray("loaders");
        List<String> lines = new ArrayList<>();
        for (Retirement.Leak leak : project.pipeline().leaks(kept)) {
            loaders.addObject()
                    .<ObjectNode>set("files", Json.strings(leak.files()))
                    .set("threads", Json.strings(leak.threads()));
            lines.add(Wording.list(leak.files())
                    + (leak.threads().isEmpty()
                            ? ""
                            : "  held by the thread " + Wording.list(leak.threads())
                                    + ". End it in beforeReload() and onStopped()."));
        }
        result.put("history", kept.size());
        return Reply.lines(
                result,
                lines,
                kept.isEmpty()
                        ? "No old code is left."
                        : "No old code is left, but for " + Wording.count(kept.size(), "loader")
                                + " that the history needs.");
    }

    private EngineStatus status(List<String> stuck) {
        OutdatedSetUp outdated = world().lifecycle().setUpRerun().outdated();
        return new EngineStatus(
                project.session().state(),
                world().frame(),
                world().actors().count(),
                document.isDirty(),
                document.name(),
                Stream.concat(errors().stream(), world().context().settingsError().stream())
                        .toList(),
                Stream.concat(stuck.stream(), world().faults().describeSuspended().stream())
                        .toList(),
                project.pipeline().hasSaveForNextPlay(),
                outdated.any(),
                List.copyOf(outdated.scripts()),
                history.rerunTarget());
    }

    private List<String> errors() {
        return Stream.concat(project.pipeline().errors().stream(), document.disk().error().stream())
                .toList();
    }

    private static String describe(@Nullable PrefabLink link) {
        if (link == null || !link.isPlaced() || !link.isRoot() && link.isResolved()) {
            return "";
        }
        return " (" + (link.isResolved() ? "" : "missing in ") + "prefab " + link.prefabName() + ")";
    }

    static String describe(Slot slot) {
        String state = slot.suspension() != null
                ? " (suspended)"
                : slot.component() == null ? " (parked)" : slot.enabled() ? "" : " (disabled)";
        return slot.scriptName() + state;
    }

    private LiveWorld world() {
        return project.session().world();
    }
}
