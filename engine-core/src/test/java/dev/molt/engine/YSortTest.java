package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.render.DrawnBounds;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.kit.YSort;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YSortTest {
    private final List<Integer> drawn = new ArrayList<>();
    private final BufferedImage picture = new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB);
    private TestGame game;
    private Renderer renderer;

    public static class Mark extends Component {
        List<Integer> drawn = new ArrayList<>();

        @Override
        public void draw(Canvas canvas) {
            drawn.add(actor().id());
        }
    }

    @Test
    void withinALayerLowerActorsCoverHigherOnesAndChildrenStayWithTheirParent(@TempDir Path folder) {
        game = new TestGame(folder, YSortTest.class);
        renderer = new Renderer(game.world);
        Actor roof = sorted(-50);
        roof.setLayer(1);
        Actor hero = sorted(10);
        Actor tree = sorted(5);
        Actor hat = plain(-100);
        hat.setParent(hero);
        Actor ground = plain(900);
        assertOrder(ground, tree, hero, hat, roof);

        tree.get(YSort.class).offset = 5;
        assertOrder(ground, hero, hat, tree, roof);

        hat.add(YSort.class);
        hero.position().y = 11;
        assertOrder(ground, hat, tree, hero, roof);

        hero.get(YSort.class).setEnabled(false);
        assertOrder(hero, ground, hat, tree, roof);
    }

    /** The game's picture, the editor's picking and its picture during a drag must agree. */
    private void assertOrder(Actor... backToFront) {
        List<Integer> expected = Stream.of(backToFront).map(Actor::id).toList();
        drawn.clear();
        renderer.drawView(picture, ViewTransform.ONE_TO_ONE);
        assertThat(drawn).isEqualTo(expected);
        drawn.clear();
        renderer.drawOnly(Set.copyOf(game.world.actors().list()), picture, ViewTransform.ONE_TO_ONE);
        assertThat(drawn).isEqualTo(expected);
        assertThat(renderer.drawAll(picture, ViewTransform.ONE_TO_ONE).stream().map(DrawnBounds::actor))
                .isEqualTo(expected);
    }

    private Actor sorted(float y) {
        return plain(y).add(YSort.class).actor();
    }

    private Actor plain(float y) {
        Actor actor = game.world.spawn("a");
        actor.position().y = y;
        actor.add(new Mark()).drawn = drawn;
        return actor;
    }
}
