package dev.molt.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A game of random changes from inside hooks, which the engine and the model both play. Things are numbered as they are made. */
abstract class Stage {
    static final int SCRIPTS = 3;

    private static final int FRAMES = 30;
    private static final int CROWD = 50;

    /** A component: its number, its actor's, and its script's place in the run order. */
    record Part(int id, int actor, int script) {
        boolean runsWhilePaused() {
            return id % 3 == 0;
        }
    }

    private final List<String> calls = new ArrayList<>();
    private final Random dice;
    private int actors;
    private int parts;
    private int bindings;

    Stage(long seed) {
        dice = new Random(seed);
    }

    abstract void spawn(int actor);

    abstract void destroy(int actor);

    abstract void add(Part part);

    abstract void remove(Part part);

    abstract void enable(Part part, boolean enabled);

    abstract void bind(int binding, Part owner);

    abstract void unbind(int binding);

    /** In creation order. */
    abstract List<Part> alive();

    abstract void frame(boolean paused);

    abstract void draw();

    abstract void stop();

    /** Called in each hook and each tick; both sides draw the same numbers for as long as they agree. */
    final void called(String hook, Part self) {
        calls.add(hook + " " + self.id());
        List<Part> alive = alive();
        if (alive.isEmpty()) {
            return;
        }
        Part other = dice.nextInt(3) == 0 && alive.contains(self) ? self : alive.get(dice.nextInt(alive.size()));
        switch (dice.nextInt(20)) {
            case 0, 1 -> {
                if (alive.size() < CROWD) {
                    spawnOne();
                }
            }
            case 2 -> destroy(other.actor());
            case 3 -> {
                int script = dice.nextInt(SCRIPTS);
                if (alive.stream().noneMatch(part -> part.actor() == other.actor() && part.script() == script)) {
                    add(new Part(parts++, other.actor(), script));
                }
            }
            case 4 -> remove(other);
            case 5, 6, 7 -> enable(other, false);
            case 8, 9, 10, 11, 12 -> enable(other, true);
            case 13 -> bind(bindings++, other);
            case 14 -> {
                if (bindings > 0) {
                    unbind(bindings - 1 - dice.nextInt(Math.min(bindings, CROWD)));
                }
            }
            default -> {}
        }
    }

    final List<String> play() {
        for (int i = 0; i < FRAMES; i++) {
            // Bursts make a script's arrays grow, and give it a loop of its own.
            for (int n = dice.nextInt(10) == 0 ? dice.nextInt(2 * CROWD) : 1; n > 0; n--) {
                spawnOne();
            }
            frame(dice.nextInt(5) == 0);
            if (dice.nextInt(5) == 0) {
                draw();
            }
            calls.add("alive " + alive().stream().map(Part::id).toList());
        }
        stop();
        return calls;
    }

    private void spawnOne() {
        int actor = actors++;
        spawn(actor);
        add(new Part(parts++, actor, Math.max(0, dice.nextInt(2 * SCRIPTS) - SCRIPTS)));
    }
}
