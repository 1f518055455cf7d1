package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.Input;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldTest {
    private TestGame game;
    private LiveWorld world;

    interface Marked {}

    static class Counter extends Component implements Marked {
        int frames;

        @Override
        public void update(float dt) {
            frames++;
        }
    }

    static class Menu extends Counter {
        @Override
        public boolean runsWhilePaused() {
            return true;
        }
    }

    static class Link extends Component {
        public Link other;
        Vector2f createdAt;

        @Override
        public void onCreated() {
            createdAt = new Vector2f(actor().worldPosition());
        }
    }

    static class Hydra extends Component {
        @Override
        public void onCreated() {
            world().spawn("left").add(Hydra.class);
            world().spawn("right").add(Hydra.class);
        }
    }

    static class Phoenix extends Component {
        @Override
        public void onDestroyed() {
            world().spawn("again").add(Phoenix.class).actor().destroy();
        }
    }

    static class Rabbit extends Component {
        @Override
        public void update(float dt) {
            world().spawn("young").add(new Rabbit());
        }
    }

    @BeforeEach
    void openWorld(@TempDir Path folder) {
        game = new TestGame(folder, WorldTest.class);
        world = game.world;
    }

    @Test
    void lookUpsMatchSubtypesInCreationOrder() {
        Counter first = world.spawn("x").add(Menu.class);
        Counter second = world.spawn("x").add(Counter.class);
        Counter third = world.spawn("y").add(Menu.class);
        assertThat(world.all(Marked.class)).containsExactly(first, second, third);
        assertThat(world.find("x")).isSameAs(first.actor());
        first.actor().destroy();
        assertThat(world.first(Counter.class)).isSameAs(second);
        second.actor().setName("y");
        assertThat(world.find("x")).isNull();
        assertThat(world.find("y")).isSameAs(second.actor());
    }

    @Test
    void transformsAreRelativeAndChildrenGoWithTheirParent() {
        Actor parent = world.spawn("parent");
        Actor child = world.spawn("child");
        child.setParent(parent);
        parent.position().set(100, 50);
        parent.scale().set(2);
        parent.setRotation((float) Math.PI / 2);
        child.position().set(10, 0);
        assertThat(child.worldPosition().distance(100, 70)).isLessThan(1e-4f);
        assertThatThrownBy(() -> parent.setParent(child)).hasMessageContaining("its own children");
        assertThatThrownBy(() -> child.setParent(child)).hasMessageContaining("itself");
        parent.destroy();
        assertThat(child.alive()).isFalse();
    }

    @Test
    void onlyComponentsThatAskForItRunWhileTheGameIsPaused() {
        Counter plain = world.spawn("a").add(Counter.class);
        Counter menu = world.spawn("b").add(Menu.class);
        game.session.step(30);
        world.setPaused(true);
        game.session.step(5);
        assertThat(List.of(plain.frames, menu.frames, world.frame(), world.time()))
                .containsExactly(30, 35, 35L, 0.5);
    }

    @Test
    void aSceneIsLoadedAtTheFramesEndAndKeptActorsStay() {
        game.writeScene("next", "{\"actors\": [{\"id\": 1, \"name\": \"new\"}]}");
        Actor level = world.spawn("level");
        Counter kept = world.spawn("kept").add(Counter.class);
        kept.actor().setParent(level);
        kept.actor().keepAcrossScenes();
        world.spawn("pet").setParent(kept.actor());
        game.session.play();
        world.loadScene("next");
        assertThat(level.alive()).isTrue();
        game.session.step(2);
        assertThat(world.actors().list()).map(Actor::name).containsExactly("kept", "pet", "new");
        assertThat(kept.frames).isEqualTo(2);
        assertThatThrownBy(() -> world.loadScene("nxt")).hasMessageContaining("Did you mean 'next'?");
    }

    @Test
    void eachInstanceOfAPrefabRefersToItsOwnActorsAndIsPlacedBeforeItsHooks() {
        game.writeScene("pair", """
                {"actors": [{"id": 2, "parent": 1, "position": [1, 0], "components": [{"script": "Link", "properties": {"other": {"actor": 1}}}]},
                            {"id": 1, "name": "root", "components": [{"script": "Link"}]}]}
                """);
        world.instantiate("pair");
        Actor root = world.instantiate("pair", 30, 40);
        Link child = root.children().get(0).get(Link.class);
        assertThat(child.other).isSameAs(root.get(Link.class));
        assertThat(child.createdAt).isEqualTo(new Vector2f(31, 40));
        assertThat(world.scenes().cache().cached("pair"))
                .isSameAs(world.scenes().cache().cached("pair"));
    }

    @Test
    void quitEndsPlayAtTheFramesEnd() {
        Counter counter = world.spawn("a").add(Counter.class);
        counter.ticker().after(counter, 0.05, world::quit);
        game.session.step(100);
        assertThat(counter.frames).isEqualTo(3);
        assertThat(game.session.state()).isEqualTo(PlayState.STOPPED);
    }

    @Test
    void spawningThatNeverEndsMeetsALimit() {
        world.spawn("hydra").add(Hydra.class);
        world.spawn("phoenix").add(Phoenix.class).actor().destroy();
        assertThat(game.logged(Log.Level.ERROR))
                .hasSize(2)
                .allMatch(text -> text.contains("WorldTest.java:") && text.contains("200 times"));
        assertThat(world.actors().count()).isLessThan(300);
    }

    @Test
    void aFullWorldSuspendsTheSpawningScriptAtItsFirstFailure() {
        world.spawn("first").add(Rabbit.class);
        game.session.step(25);
        assertThat(world.actors().count()).isEqualTo(ActorRegistry.LIMIT);
        assertThat(world.faults().failures()).isEqualTo(1);
        assertThat(game.logged(Log.Level.ERROR)).singleElement().asString().contains("2,000,000 actors");
    }

    @Test
    void aTapBetweenTwoFramesIsNotLost() {
        Input input = world.input();
        Supplier<List<Boolean>> frame = () -> {
            game.session.step(1);
            return List.of(input.pressed("space"), input.down("space"), input.released("space"));
        };
        game.engine.key("space", true);
        game.engine.key("space", false);
        assertThat(frame.get()).containsExactly(true, true, true);
        game.engine.key("space", true);
        assertThat(frame.get()).containsExactly(true, true, false);
        assertThat(frame.get()).containsExactly(false, true, false);
        game.engine.key("space", false);
        assertThat(frame.get()).containsExactly(false, false, true);
        assertThatThrownBy(() -> input.down("Space")).hasMessageContaining("Did you mean 'space'?");
    }
}
