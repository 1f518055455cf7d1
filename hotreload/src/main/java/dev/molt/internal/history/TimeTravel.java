package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The jumps and searches in one play's history. Each either completes, or leaves the world as it was. For the game thread. */
final class TimeTravel {
    /** The latest frame that changed a value, and the values around it. */
    record Found(long frame, JsonNode from, JsonNode to) {}

    private final LiveWorld world;
    private final CodeSwitch code;
    private final Recorder recorder;
    private final Timeline timeline;
    private final Navigator navigator;

    /** The values that are set again after each jump back, by field. */
    private final Map<String, Event.Command> tuned = new LinkedHashMap<>();

    /** The moments whose run has been repeated and compared. */
    private final Set<Snapshot> checked = Collections.newSetFromMap(new WeakHashMap<>());

    /** The latest destinations of jumps, on the code that was the newest then. A loop or a trail comes back to one again and again. */
    private final Deque<Moment> destinations = new ArrayDeque<>();

    private final Set<String> differencesTold = new HashSet<>();

    TimeTravel(LiveWorld world, CodeSwitch code, Recorder recorder) {
        this.world = world;
        this.code = code;
        this.recorder = recorder;
        timeline = recorder.timeline;
        navigator = recorder.navigator;
    }

    Map<String, Event.Command> tuned() {
        return tuned;
    }

    /** Runs the next frame of the recording on the newest code. */
    void followFrame() {
        enterPending();
        long began = System.nanoTime();
        navigator.followFrame(tuned.keySet());
        Moment recorded = timeline.momentAfter(world.frame() - 1)
                .filter(moment -> moment.frame() == world.frame())
                .orElse(null);
        if (recorded != null && recorded.events() == 0 && !compareWith(recorded)) {
            // The later moments belong to a run that this one has left.
            timeline.diverge(
                    world.frame() - 1, timeline.eventsAfter(world.frame() - 1).size());
        } else if (timeline.momentAfter(world.frame()).isEmpty()) {
            recorder.afterFrame(System.nanoTime() - began);
        }
    }

    void enterPending() {
        if (recorder.enterPending()) {
            destinations.removeIf(moment -> moment.frame() > world.frame());
        }
    }

    Set<ScriptLoader> loaders() {
        return destinations.stream()
                .flatMap(moment -> moment.code().files().values().stream())
                .collect(Collectors.toSet());
    }

    void forgetDestinations() {
        destinations.clear();
    }

    /** Back: the state as it was, brought to the newest code. Forward: the recording, played on the newest code. A loop {@code comesBack} to its start. */
    void seek(long frame, boolean comesBack) {
        travel(true, () -> {
            if (frame <= world.frame() || comesBack) {
                jumpBack(frame, comesBack);
                recorder.dropPending();
                if (timeline.editionAt(frame) != code.edition()) {
                    recorder.note(new Event.Reload(code.newest(), code.newestEdition()));
                }
                tuned.values().forEach(recorder::note);
            } else {
                enterPending();
                Moment known = timeline.momentFor(frame);
                if (known.frame() > world.frame()) {
                    navigator.restore(known);
                }
                while (world.frame() < frame) {
                    followFrame();
                }
            }
            return true;
        });
    }

    /** What the probe sees at each frame of that stretch under the newest code. */
    <T> List<T> sample(long from, long to, Supplier<T> probe) {
        if (to > timeline.last()) {
            throw new MoltException("The recording now ends at frame " + timeline.last() + ".");
        }
        return travel(false, () -> {
            jumpBack(from, true);
            List<T> samples = new ArrayList<>();
            samples.add(probe.get());
            while (world.frame() < to) {
                navigator.followFrame(tuned.keySet());
                samples.add(probe.get());
            }
            return samples;
        });
    }

    /** Searches backwards, from each moment to the next. */
    Optional<Found> lastChange(Supplier<JsonNode> probe) {
        long now = world.frame();
        return travel(false, () -> {
            Found found = null;
            for (long end = now; found == null && end > timeline.first(); ) {
                Moment start = timeline.momentFor(end - 1);
                long begin = Math.max(start.frame() + (start.events() == 0 ? 0 : 1), timeline.first());
                navigator.goTo(begin);
                JsonNode value = probe.get();
                while (world.frame() < end) {
                    navigator.repeatFrame();
                    JsonNode next = probe.get();
                    found = Json.same(value, next) ? found : new Found(world.frame(), value, next);
                    value = next;
                }
                end = begin;
            }
            return Optional.ofNullable(found);
        });
    }

    /** Runs the work in silence. Afterwards the world is as it was before, unless the work is meant to move it and has done so. */
    private <T> T travel(boolean moves, Supplier<T> work) {
        boolean atTheEnd = !recorder.isInThePast();
        if (atTheEnd) {
            enterPending();
        }
        Moment here = recorder.takeMoment();
        if (atTheEnd) {
            timeline.add(here);
        }
        return code.exclusively(() -> {
            boolean arrived = false;
            Silence silence = Silence.begin();
            try {
                T result = work.get();
                arrived = moves;
                return result;
            } catch (MoltException refusal) {
                throw new MoltException(
                        "The world stays at frame " + here.frame() + ": " + refusal.getMessage(), refusal);
            } finally {
                silence.close();
                if (!arrived) {
                    navigator.restore(here);
                }
            }
        });
    }

    private void jumpBack(long frame, boolean comesBack) {
        Moment known = destinations.stream()
                .filter(moment -> moment.frame() == frame)
                .findFirst()
                .orElse(null);
        if (known != null) {
            navigator.restore(known);
        } else {
            checkRunThrough(frame);
            navigator.goTo(frame);
        }
        boolean reloads = code.edition() != code.newestEdition();
        if (reloads) {
            code.reloadTo(code.newest(), code.newestEdition());
        }
        if (comesBack && (known == null || reloads)) {
            destinations.removeIf(moment -> moment == known);
            destinations.push(recorder.takeMoment());
            if (destinations.size() > 2) {
                destinations.removeLast();
            }
        }
        tuned.values().forEach(navigator::repeat);
    }

    /** Runs the stretch in which the frame lies to its end, once, to see whether running it again gives what was recorded. */
    private void checkRunThrough(long frame) {
        Moment start = timeline.momentFor(frame);
        Moment end = timeline.momentAfter(start.frame()).orElse(null);
        if (start.frame() < frame && end != null && !checked.contains(end.snapshot())) {
            navigator.goTo(start.frame() + (start.events() == 0 ? 0 : 1));
            while (world.frame() < end.frame()) {
                navigator.repeatFrame();
            }
            navigator.repeatEvents(end.events());
            compareWith(end);
        }
    }

    /** Says whether the present is the same as that moment of the recording, and warns if it is not. */
    private boolean compareWith(Moment recorded) {
        if (!checked.add(recorded.snapshot())) {
            return true;
        }
        Optional<String> field =
                Difference.between(recorded.snapshot(), recorder.takeMoment().snapshot(), world);
        field.filter(differencesTold::add)
                .ifPresent(
                        name -> world.log()
                                .warn(
                                        "A second run of the same frames on the same code differs by frame "
                                                + recorded.frame() + ", first in " + name
                                                + ". So the past cannot be shown exactly. Look for a clock, a thread, a file or a change made in draw(); use world().time() for time."));
        return field.isEmpty();
    }
}
