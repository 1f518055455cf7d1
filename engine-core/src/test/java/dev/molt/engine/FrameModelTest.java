package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.RunOrder;
import dev.molt.TickHandle;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Random changes from inside every hook, against a model. {@code -Dmolt.tries} and {@code -Dmolt.seed} choose a longer run. */
class FrameModelTest {
    abstract static class Player extends Component {
        Stage stage;
        Stage.Part part;

        @Override
        public void onCreated() {
            stage.called("onCreated", part);
        }

        @Override
        public void start() {
            stage.called("start", part);
        }

        @Override
        public void update(float dt) {
            stage.called("update", part);
        }

        @Override
        public void lateUpdate(float dt) {
            stage.called("lateUpdate", part);
        }

        @Override
        public void draw(Canvas canvas) {
            stage.called("draw", part);
        }

        @Override
        public void onStopped() {
            stage.called("onStopped", part);
        }

        @Override
        public void onDestroyed() {
            stage.called("onDestroyed", part);
        }

        @Override
        public boolean runsWhilePaused() {
            return part.runsWhilePaused();
        }
    }

    @RunOrder(-1)
    static class Early extends Player {}

    static class Alpha extends Player {}

    static class Beta extends Player {}

    static class Quitter extends Component {
        boolean started;

        @Override
        public boolean runsWhilePaused() {
            actor().destroy();
            return true;
        }

        @Override
        public void start() {
            started = true;
        }
    }

    private static final class Real extends Stage {
        private final TestGame game = new TestGame(Path.of(""), FrameModelTest.class);
        private final List<Actor> actors = new ArrayList<>();
        private final List<Player> players = new ArrayList<>();
        private final List<TickHandle> handles = new ArrayList<>();

        Real(long seed) {
            super(seed);
            game.session.play();
        }

        @Override
        void spawn(int actor) {
            actors.add(game.world.spawn("p"));
        }

        @Override
        void destroy(int actor) {
            actors.get(actor).destroy();
        }

        @Override
        void add(Part part) {
            Player player = List.of(new Early(), new Alpha(), new Beta()).get(part.script());
            player.stage = this;
            player.part = part;
            players.add(player);
            actors.get(part.actor()).add(player);
        }

        @Override
        void remove(Part part) {
            actors.get(part.actor()).remove(players.get(part.id()));
        }

        @Override
        void enable(Part part, boolean enabled) {
            players.get(part.id()).setEnabled(enabled);
        }

        @Override
        void bind(int binding, Part owner) {
            handles.add(
                    game.world.ticker().bind(players.get(owner.id()), dt -> called("tick " + binding + " of", owner)));
        }

        @Override
        void unbind(int binding) {
            handles.get(binding).unbind();
        }

        @Override
        List<Part> alive() {
            return game.world.all(Player.class).stream()
                    .map(player -> player.part)
                    .toList();
        }

        @Override
        void frame(boolean paused) {
            game.world.setPaused(paused);
            game.session.step(1);
        }

        @Override
        void draw() {
            new Renderer(game.world)
                    .drawView(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), ViewTransform.ONE_TO_ONE);
        }

        @Override
        void stop() {
            game.session.stop();
            assertThat(game.log.latest()).isEmpty();
        }
    }

    @Test
    void theEngineCallsWhatTheModelCallsInTheSameOrder() {
        long first = Long.getLong("molt.seed", 20260102);
        int tries = Integer.getInteger("molt.tries", 200);
        for (int i = 0; i < tries; i++) {
            long seed = first + i;
            assertThat(new Real(seed).play()).as("-Dmolt.seed=%d", seed).isEqualTo(new ModelStage(seed).play());
        }
    }

    @Test
    void aComponentThatDestroysItselfWhenAskedAboutThePauseDoesNotStart() {
        TestGame game = new TestGame(Path.of(""), FrameModelTest.class);
        game.session.play();
        game.world.setPaused(true);
        Quitter quitter = game.world.spawn("q").add(Quitter.class);

        game.session.step(1);

        assertThat(quitter.actor().alive()).isFalse();
        assertThat(quitter.started).isFalse();
    }
}
