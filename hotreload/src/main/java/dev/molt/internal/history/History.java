package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.session.Playback;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Chance;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Records each play of a live project, and moves the game through it. For the game thread, but where a method says otherwise. */
public final class History implements Playback {
    /** What a play was given, from frame 0 to now. {@code commands} are by the frame that they follow. */
    public record Recording(long seed, InputLog input, long frames, SortedMap<Long, List<String>> commands) {}

    private final Session session;
    private final LiveWorld world;
    private final CodeSwitch code;
    private final GameState state;
    private final Chance chance;
    private final Breakpoints breakpoints;
    private final Trail trail = new Trail();

    private Randomness randomness;
    private @Nullable Recorder recorder;
    private @Nullable TimeTravel travel;
    private TimelineView.@Nullable Stretch loop;
    private boolean replaying;

    private History(LiveProject project) {
        session = project.session();
        world = session.world();
        code = project.pipeline().codeSwitch();
        state = new GameState(world, project.pipeline());
        chance = project.scripts().current().platform().chance();
        randomness = new Randomness(chance, 0);
        breakpoints = new Breakpoints(world);
    }

    /** Call it before the first scene is opened. */
    public static History attachTo(LiveProject project) {
        History history = new History(project);
        project.session().setPlayback(history);
        project.pipeline().afterSave(history::afterSave);

        project.scripts().current().platform().initializationListeners().add(history::classInitialized);
        return history;
    }

    @Override
    public void beforeScene() {
        recorder = null;
        travel = null;
        loop = null;
        replaying = false;
        trail.clear();
        state.forgetFirstUses(type -> false);
        randomness = new Randomness(chance, new Random().nextLong());
        randomness.seedFrame(Randomness.SCENE);
    }

    @Override
    public void playBegan() {
        Recorder begun = new Recorder(world, code, state, randomness);
        recorder = begun;
        travel = new TimeTravel(world, code, begun);
        breakpoints.rearm();
        if (begun.isEnabled()) {
            begun.keepMoment();
        }
    }

    @Override
    public void runFrame(LiveWorld ofTheSession, float dt) {
        Recorder recording = requireNonNull(recorder);
        TimeTravel moves = requireNonNull(travel);
        if (loop != null && world.frame() >= loop.to()) {
            jump(loop.from(), true);
            return;
        }
        long failures = world.faults().failures();
        if (world.frame() < recording.timeline.last()) {
            moves.followFrame();
        } else {
            moves.enterPending();
            recording.navigator.followCommands(moves.tuned().keySet());
            FrameInput input = world.input().pending(dt);
            long began = System.nanoTime();
            recording.navigator.runFrame(input);
            recording.timeline.input.add(input);
            recording.afterFrame(System.nanoTime() - began);
        }
        boolean failed = world.faults().failures() > failures;
        if (failed) {
            recording.timeline.failures.add(world.frame());
        }
        if (breakpoints.isHit(failed) || replaying && loop == null && world.frame() >= recording.timeline.last()) {
            replaying = false;
            session.pause();
        }
    }

    @Override
    public boolean takeOver() {
        loop = null;
        replaying = false;
        if (recorder == null || !recorder.isInThePast()) {
            return false;
        }
        recorder.timeline.truncate(world.frame(), recorder.navigator.happened);
        requireNonNull(travel).forgetDestinations();
        return true;
    }

    /** Carries out a command that changes the world, and records it if it succeeds. */
    public <T> T command(Event.Command command, Supplier<T> work) {
        if (recorder == null || travel == null) {
            return work.get();
        }
        T result = recorder.navigator.runCommand(command.line(), work);
        recorder.note(command);
        if (command.field() != null && (loop != null || travel.tuned().containsKey(command.field()))) {
            tune(command);
        }
        breakpoints.rearm();
        return result;
    }

    /** Has the field set again after each jump back. */
    public void tune(Event.Command setting) {
        if (travel != null) {
            travel.tuned().put(requireNonNull(setting.field()), setting);
            session.mailbox().post(this::refreshTrail);
        }
    }

    public void seek(long frame) {
        requireInside(frame);
        loop = null;
        replaying = false;
        session.pause();
        jump(frame, false);
    }

    /** Plays the recording from here in real time, and pauses at its end. */
    public void replay() {
        if (world.frame() >= requireTimeline().last()) {
            throw new MoltException(
                    "Nothing is recorded after frame " + world.frame() + ". Go back first, with 'rewind' or 'seek'.");
        }
        loop = null;
        replaying = true;
        session.resume();
    }

    public void loop(long from, long to) {
        requireStretch(from, to);
        jump(from, true);
        loop = new TimelineView.Stretch(from, to);
        session.resume();
    }

    /** The recording plays on to its end. */
    public void endLoop() {
        replaying |= loop != null;
        loop = null;
    }

    /** Where the actor is at each frame of the stretch, under the newest code. It is made anew at each save. */
    public List<Optional<Vector2fc>> showTrail(LiveActor actor, long from, long to) {
        requireStretch(from, to);
        return trail.show(actor, new TimelineView.Stretch(from, to), requireNonNull(travel), world);
    }

    public void hideTrail() {
        trail.clear();
    }

    /** The trail's points, each empty where the actor does not exist. Safe on any thread. */
    public List<Optional<Vector2fc>> trail() {
        return trail.points();
    }

    /** The latest frame up to now that changed what the probe sees, as {@code frame}, {@code from} and {@code to}. */
    public ObjectNode when(Supplier<JsonNode> probe) {
        requireTimeline();
        ObjectNode result = Json.object().putNull("frame").putNull("from").putNull("to");
        requireNonNull(travel).lastChange(probe).ifPresent(found -> {
            result.put("frame", found.frame());
            result.set("from", found.from());
            result.set("to", found.to());
        });
        return result;
    }

    public Breakpoints breakpoints() {
        return breakpoints;
    }

    public TimelineView view() {
        if (recorder == null) {
            return new TimelineView(-1, 0, 0, 0, List.of(), List.of(), List.of(), null);
        }
        Timeline timeline = recorder.timeline;
        long first = timeline.first();
        List<InputLog.Entry> entries = timeline.input.entries();
        return new TimelineView(
                first,
                world.frame(),
                timeline.last(),
                timeline.bytes(),
                timeline.events().tailMap(first).entrySet().stream()
                        .filter(events -> events.getValue().stream().anyMatch(Event.Reload.class::isInstance))
                        .map(Map.Entry::getKey)
                        .toList(),
                List.copyOf(timeline.failures),
                entries.subList(timeline.input.countBefore(first), entries.size()).stream()
                        .filter(entry -> entry.input().hasKeyChanges())
                        .map(InputLog.Entry::frame)
                        .toList(),
                loop);
    }

    /** What this play was given, up to the present frame. It is there with {@code "history": 0} too. */
    public Recording recording() {
        if (recorder == null || world.frame() == 0) {
            throw new MoltException("No frame has been played. Type 'play' or 'step' first.");
        }
        SortedMap<Long, List<String>> commands = new TreeMap<>();
        recorder.timeline.events().headMap(world.frame()).forEach((frame, events) -> {
            List<String> lines = events.stream()
                    .filter(Event.Command.class::isInstance)
                    .map(event -> ((Event.Command) event).line())
                    .toList();
            if (!lines.isEmpty()) {
                commands.put(frame, lines);
            }
        });
        return new Recording(randomness.seed(), recorder.timeline.input, world.frame(), commands);
    }

    /** The loaders of old code that are kept for the sake of the past. */
    public Set<ScriptLoader> loaders() {
        Set<ScriptLoader> loaders = recorder == null ? new HashSet<>() : recorder.timeline.loaders();
        loaders.addAll(travel == null ? Set.of() : travel.loaders());
        loaders.removeAll(code.current().files().values());
        return loaders;
    }

    private void jump(long frame, boolean comesBack) {
        try {
            requireNonNull(travel).seek(frame, comesBack);
        } catch (MoltException refusal) {
            if (loop == null) {
                throw refusal;
            }
            // No command is waiting for an answer.
            loop = null;
            session.pause();
            world.log().error("The loop has ended. " + refusal.getMessage());
        }
        breakpoints.rearm();
        session.redraw();
    }

    private void afterSave() {
        if (recorder != null && recorder.isEnabled()) {
            recorder.note(new Event.Reload(code.newest(), code.newestEdition()));
            session.mailbox().post(this::refreshTrail);
        }
    }

    private boolean refreshTrail() {
        if (travel != null && trail.refresh(travel, world)) {
            session.redraw();
        }
        return true;
    }

    private void classInitialized(Class<?> type) {
        if (Thread.currentThread() == world.cursor().thread() && recorder != null && recorder.isEnabled()) {
            state.noteFirstUse(type);
        }
    }

    private Timeline requireTimeline() {
        if (recorder == null) {
            throw new MoltException("The game is stopped, so it has no history. Type 'play' or 'step'.");
        } else if (!recorder.isEnabled() || recorder.timeline.first() < 0) {
            throw new MoltException(
                    world.settings().history() == 0
                            ? "History is off. Set \"history\" in molt.json to the seconds to keep."
                            : "There is no history just now, as memory ran short. The log says more.");
        }
        return recorder.timeline;
    }

    private void requireInside(long frame) {
        Timeline timeline = requireTimeline();
        if (frame < timeline.first() || frame > timeline.last()) {
            throw new MoltException("Frame " + frame + " is outside the history, which has frames " + timeline.first()
                    + " to " + timeline.last() + ".");
        }
    }

    private void requireStretch(long from, long to) {
        requireInside(from);
        requireInside(to);
        if (from >= to) {
            throw new MoltException(
                    "The stretch from " + from + " to " + to + " is empty. Give the earlier frame first.");
        }
    }
}
