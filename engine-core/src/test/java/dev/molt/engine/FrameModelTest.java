package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import dev.molt.TickHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random binds, unbinds, spawns and destroys from inside callbacks, against a model made of plain lists. */
class FrameModelTest {
    private static final int FRAMES = 40;
    private static final int CROWD = 60;

    /** What both the engine and the model can do. Things are numbered in creation order. */
    private abstract static class Stage {
        final List<String> calls = new ArrayList<>();
        private final Random dice;
        int actors;
        int bindings;

        Stage(long seed) {
            dice = new Random(seed);
        }

        abstract void spawn(int actor);

        abstract void destroy(int actor);

        abstract void bind(int binding, int owner);

        abstract void unbind(int binding);

        abstract List<Integer> alive();

        abstract void frame();

        /** Called for each update and each tick; both sides draw the same numbers for as long as they agree. */
        final void called(String who) {
            calls.add(who);
            List<Integer> alive = alive();
            int choice = dice.nextInt(12);
            if (choice < 2 && alive.size() < CROWD) {
                spawn(actors++);
            } else if (choice == 2 && !alive.isEmpty()) {
                destroy(alive.get(dice.nextInt(alive.size())));
            } else if (choice == 3 && !alive.isEmpty()) {
                bind(bindings++, alive.get(dice.nextInt(alive.size())));
            } else if (choice == 4 && bindings > 0) {
                unbind(bindings - 1 - dice.nextInt(Math.min(bindings, CROWD)));
            }
        }

        final List<String> play() {
            for (int i = 0; i < FRAMES; i++) {
                spawn(actors++);
                frame();
                calls.add("alive " + alive());
            }
            return calls;
        }
    }

    private static final class Model extends Stage {
        private final List<Integer> alive = new ArrayList<>();
        private final Map<Integer, Integer> owners = new LinkedHashMap<>();

        Model(long seed) {
            super(seed);
        }

        @Override
        void spawn(int actor) {
            alive.add(actor);
        }

        @Override
        void destroy(int actor) {
            alive.remove((Integer) actor);
            owners.values().removeIf(owner -> owner == actor);
        }

        @Override
        void bind(int binding, int owner) {
            owners.put(binding, owner);
        }

        @Override
        void unbind(int binding) {
            owners.remove(binding);
        }

        @Override
        List<Integer> alive() {
            return List.copyOf(alive);
        }

        @Override
        void frame() {
            for (int actor : alive()) {
                if (alive.contains(actor)) {
                    called("update " + actor);
                }
            }
            for (int binding : List.copyOf(owners.keySet())) {
                if (owners.containsKey(binding)) {
                    called("tick " + binding);
                }
            }
        }
    }

    static class Player extends Component {
        Runnable onUpdate;
        int number;

        @Override
        public void update(float dt) {
            onUpdate.run();
        }
    }

    private static final class Real extends Stage {
        private final TestGame game = new TestGame(Path.of(""), FrameModelTest.class);
        private final List<Player> players = new ArrayList<>();
        private final List<TickHandle> handles = new ArrayList<>();

        Real(long seed) {
            super(seed);
        }

        @Override
        void spawn(int actor) {
            Player player = game.world.spawn("p").add(Player.class);
            player.number = actor;
            player.onUpdate = () -> called("update " + actor);
            players.add(player);
        }

        @Override
        void destroy(int actor) {
            players.get(actor).actor().destroy();
        }

        @Override
        void bind(int binding, int owner) {
            handles.add(game.world.ticker().bind(players.get(owner), dt -> called("tick " + binding)));
        }

        @Override
        void unbind(int binding) {
            handles.get(binding).unbind();
        }

        @Override
        List<Integer> alive() {
            return game.world.all(Player.class).stream()
                    .map(player -> player.number)
                    .toList();
        }

        @Override
        void frame() {
            game.session.step(1);
        }
    }

    @Property(tries = 100, seed = "20260102")
    void theEngineCallsWhatTheModelCallsInTheSameOrder(@ForAll long seed) {
        assertThat(new Real(seed).play()).isEqualTo(new Model(seed).play());
    }
}
