package dev.molt.internal.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Asset;
import dev.molt.internal.core.audio.Sink;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.reload.watch.AssetChanges;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AssetCatalogTest {
    private static final String MAP = """
            <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
              <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
                <image source="red.png" width="8" height="8"/>
              </tileset>
              <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
            </map>""";
    private static final String SHEET = """
            {"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"image": "red.png"}}""";

    private final Queue<Runnable> work = new ArrayDeque<>();
    private Project project;
    private AssetChanges disk;
    private AssetCatalog catalog;

    @BeforeEach
    void open(@TempDir Path folder) {
        project = Project.at(folder);
        disk = new AssetChanges(project);
        catalog = new AssetCatalog(project, work::add, Runnable::run);
    }

    @Test
    void foldersComeFirstAndAPickerGetsOnlyWhatFits() throws IOException {
        for (String name : List.of("a.ogg", "B.PNG", "z/hero.json", "z/deep/x.png", ".hidden.png")) {
            save(name, new byte[0]);
        }
        assertThat(catalog.childrenOf("")).containsExactly("z/", "a.ogg", "B.PNG");
        assertThat(catalog.childrenOf("z/")).containsExactly("z/deep/", "z/hero.json");
        assertThat(catalog.fitting(Asset.Kind.IMAGE)).containsExactly("B.PNG", "z/deep/x.png");
        assertThat(catalog.fitting(Asset.Kind.SHEET)).containsExactly("B.PNG", "z/deep/x.png", "z/hero.json");
        assertThat(work).as("listing reads no file").isEmpty();
    }

    @Test
    void aPreviewIsMadeOnceAndAgainWhenAFileThatItShowsIsSaved() throws IOException {
        save("red.png", png(8, Color.RED));
        save("cave.tmx", MAP.getBytes(StandardCharsets.UTF_8));
        save("hero.json", SHEET.getBytes(StandardCharsets.UTF_8));
        List<String> names = List.of("red.png", "cave.tmx", "hero.json");
        assertThat(names).extracting(name -> preview(name).caption()).containsExactly("8 × 8", "8 × 8", "1 frame");
        assertThat(names).extracting(this::middleOf).containsOnly(Color.RED);
        names.forEach(name -> catalog.preview(name, Asset.Kind.ANY, () -> {}));
        assertThat(work).isEmpty();

        save("red.png", png(400, Color.BLUE));
        assertThat(names).extracting(this::middleOf).containsOnly(Color.BLUE);
        assertThat(preview("red.png").thumbnail().getWidth()).isEqualTo(PreviewReader.SIDE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.png", "x.wav", "x.ttf", "x.tmx", "x.json"})
    void aMissingOrBadFileIsAProblemThatNamesIt(String name) throws IOException {
        Asset.Kind kind = AssetKinds.of(name);
        assertThat(preview(name, kind).caption()).contains("assets/" + name).containsIgnoringCase("no ");
        save(name, "nonsense".getBytes(StandardCharsets.UTF_8));
        assertThat(preview(name, kind).isProblem()).isTrue();
        assertThat(preview(name, kind).caption()).contains("assets/" + name).doesNotContain("Exception");
    }

    @Test
    void theGamesOwnJsonIsNotABrokenSheet() throws IOException {
        save("waves.json", "[1]".getBytes(StandardCharsets.UTF_8));
        assertThat(preview("waves.json")).isEqualTo(new AssetPreview(null, "3 bytes", false));
    }

    @Test
    void aSoundShowsItsLengthAndCanBeHeard() throws Exception {
        byte[] samples = new byte[2 * 22_050];
        Arrays.fill(samples, (byte) 0x20);
        ByteArrayOutputStream wav = new ByteArrayOutputStream();
        AudioFormat format = new AudioFormat(44_100, 16, 1, true, false);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(samples), format, 22_050),
                AudioFileFormat.Type.WAVE,
                wav);
        save("hum.wav", wav.toByteArray());
        assertThat(preview("hum.wav").caption()).isEqualTo("0.50 s");

        CountDownLatch heard = new CountDownLatch(1);
        CountDownLatch closed = new CountDownLatch(1);
        SoundPlayer player = new SoundPlayer(project, new Log(), () -> new Sink() {
            @Override
            public void open() {}

            @Override
            public void write(short[] mixed) {
                if (mixed[mixed.length - 1] != 0) {
                    heard.countDown();
                }
            }

            @Override
            public void close() {
                closed.countDown();
            }
        });
        player.play("hum.wav");
        assertThat(heard.await(1, TimeUnit.MINUTES)).isTrue();
        player.stop();
        assertThat(closed.await(1, TimeUnit.MINUTES)).isTrue();
    }

    private Color middleOf(String name) {
        BufferedImage thumbnail = preview(name).thumbnail();
        return new Color(thumbnail.getRGB(thumbnail.getWidth() / 2, thumbnail.getHeight() / 2));
    }

    private AssetPreview preview(String name) {
        return preview(name, Asset.Kind.ANY);
    }

    private AssetPreview preview(String name, Asset.Kind kind) {
        catalog.preview(name, kind, () -> {});
        while (!work.isEmpty()) {
            work.remove().run();
        }
        return catalog.preview(name, kind, () -> {});
    }

    private void save(String name, byte[] content) throws IOException {
        Path file = project.assets().resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        disk.take();
        catalog.setFiles(disk.files());
    }

    private static byte[] png(int side, Color color) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        pen.setColor(color);
        pen.fillRect(0, 0, side, side);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, "png", file);
        return file.toByteArray();
    }
}
