package dev.molt.internal.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenePictureTest {
    private static final String TILE = """
            import dev.molt.*;
            public class Tile extends Component {
                @Override public void draw(Canvas c) {
                    actor().setName(actor().name() + "+");
                    c.rect(0, 0, 20, 20, actor().layer() == 0 ? Color.BLUE : actor().layer() == 1 ? Color.RED : Color.WHITE);
                }
            }""";

    @Test
    void aDragInALargeWorldDrawsOnlyTheDraggedActorsAndLooksLikeAWholePicture(@TempDir Path folder) throws IOException {
        String tile =
                "{\"id\": %d, \"name\": \"t\", \"position\": [%d, %d], \"layer\": %d, %s\"components\": [{\"script\": \"Tile\"}]}";
        Stream<String> others =
                IntStream.range(0, 600).mapToObj(i -> tile.formatted(i + 3, i % 30 * 30, i / 30 * 10, i % 2 * 2, ""));
        Stream<String> dragged =
                Stream.of(tile.formatted(1, 0, 0, 1, ""), tile.formatted(2, 25, 5, 1, "\"parent\": 1, "));
        Files.writeString(Files.createDirectory(folder.resolve("scripts")).resolve("Tile.java"), TILE);
        Files.writeString(
                Files.createDirectory(folder.resolve("scenes")).resolve("main.json"),
                Stream.concat(dragged, others).collect(Collectors.joining(",", "{\"actors\": [", "]}")));
        LiveProject.Options options =
                new LiveProject.Options(BuildType.DEBUG, false, Duration.ofSeconds(60), true, null);
        try (LiveProject project = LiveProject.open(Project.at(folder), Settings.DEFAULT, options, new Log())) {
            LiveWorld world = project.session().world();
            new Document(project.session()).load("main", false);
            ScenePicture scene = new ScenePicture(project.session());
            pixels(scene, world, List.of(1));
            world.actors().resolve("#1").position().set(15, 40);
            int[] duringDrag = pixels(scene, world, List.of(1));

            assertThat(world.actors().resolve("#2").name())
                    .as("a plus for each draw")
                    .isEqualTo("t++");
            assertThat(world.actors().resolve("#3").name()).isEqualTo("t+");
            assertThat(duringDrag).isEqualTo(pixels(scene, world, List.of()));
        }
    }

    private static int[] pixels(ScenePicture scene, LiveWorld world, List<Integer> dragged) {
        BufferedImage picture = new BufferedImage(100, 100, BufferedImage.TYPE_INT_RGB);
        scene.draw(new Renderer(world), picture, ViewTransform.ONE_TO_ONE, 1, dragged);
        return picture.getRGB(0, 0, 100, 100, null, 0, 100);
    }
}
