package dev.molt.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The order of calls that the manual promises, in plain lists. */
final class ModelStage extends Stage {
    private static final Comparator<Part> RUN_ORDER =
            Comparator.comparingInt(Part::script).thenComparingInt(Part::id);

    private final Set<Integer> actors = new LinkedHashSet<>();
    private final Set<Part> alive = new LinkedHashSet<>();
    private final Set<Part> disabled = new HashSet<>();
    private final Set<Part> started = new HashSet<>();
    private final List<Part> leaving = new ArrayList<>();
    private final Map<Integer, Part> owners = new LinkedHashMap<>();
    private boolean busy;

    ModelStage(long seed) {
        super(seed);
    }

    @Override
    void spawn(int actor) {
        actors.add(actor);
    }

    @Override
    void destroy(int actor) {
        actors.remove(actor);
        deferringRemovals(
                () -> alive().stream().filter(part -> part.actor() == actor).forEach(this::remove));
    }

    @Override
    void add(Part part) {
        alive.add(part);
        deferringRemovals(() -> called("onCreated", part));
    }

    @Override
    void remove(Part part) {
        alive.remove(part);
        deferringRemovals(() -> leaving.add(part));
    }

    @Override
    void enable(Part part, boolean enabled) {
        if (enabled) {
            disabled.remove(part);
        } else {
            disabled.add(part);
        }
    }

    @Override
    void bind(int binding, Part owner) {
        owners.put(binding, owner);
    }

    @Override
    void unbind(int binding) {
        owners.remove(binding);
    }

    @Override
    List<Part> alive() {
        return List.copyOf(alive);
    }

    @Override
    void frame(boolean paused) {
        deferringRemovals(() -> {
            for (Part part :
                    sorted(RUN_ORDER).stream().filter(part -> runs(part, false)).toList()) {
                if (runs(part, paused) && started.add(part)) {
                    called("start", part);
                }
            }
            callStarted("update", paused);
            new LinkedHashMap<>(owners).forEach((binding, owner) -> {
                if (owners.containsKey(binding) && runs(owner, paused)) {
                    called("tick " + binding + " of", owner);
                }
            });
            callStarted("lateUpdate", paused);
        });
    }

    @Override
    void draw() {
        deferringRemovals(() -> {
            for (Part part : sorted(Comparator.comparingInt(Part::actor).thenComparing(RUN_ORDER))) {
                if (runs(part, false)) {
                    called("draw", part);
                }
            }
        });
    }

    @Override
    void stop() {
        deferringRemovals(() -> {
            for (int script = 0; script < SCRIPTS; script++) {
                for (Part part : alive()) {
                    if (part.script() == script && started.remove(part)) {
                        called("onStopped", part);
                    }
                }
            }
        });
        while (!actors.isEmpty()) {
            deferringRemovals(() -> List.copyOf(actors).forEach(this::destroy));
        }
    }

    private void callStarted(String hook, boolean paused) {
        for (Part part : sorted(RUN_ORDER)) {
            if (started.contains(part) && runs(part, paused)) {
                called(hook, part);
            }
        }
    }

    private boolean runs(Part part, boolean paused) {
        return alive.contains(part) && !disabled.contains(part) && (!paused || part.runsWhilePaused());
    }

    private List<Part> sorted(Comparator<Part> order) {
        return alive.stream().sorted(order).toList();
    }

    /** What is removed gets its last hooks once the outermost change is done. */
    private void deferringRemovals(Runnable change) {
        boolean outermost = !busy;
        busy = true;
        change.run();
        while (outermost && !leaving.isEmpty()) {
            Part part = leaving.remove(0);
            if (started.remove(part)) {
                called("onStopped", part);
            }
            called("onDestroyed", part);
        }
        busy = !outermost;
    }
}
