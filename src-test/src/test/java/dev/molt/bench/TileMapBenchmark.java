package dev.molt.bench;

import com.sun.management.ThreadMXBean;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.reload.LiveProject;
import dev.molt.kit.TileMap;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * A frame of a map of 1,000 by 1,000 tiles, beside one of a map that just fills the view with the same picture; what TileMap
 * allocates in a frame; and the time to load the large map.
 */
public final class TileMapBenchmark {
    private static final int TILE = 16;
    private static final int LARGE = 1000;
    private static final int FRAMES = 500;

    /** The large map's view begins at this row and column. Its tiles repeat every 4 cells, so the two pictures are equal. */
    private static final int MIDDLE = 500;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Counts the bytes of the map's own work, without those that the renderer needs for any picture. */
    public static final class Meter extends Component {
        long bytes;
        float moved;

        @Override
        public void draw(Canvas canvas) {
            TileMap map = world().first(TileMap.class);
            long before = THREADS.getCurrentThreadAllocatedBytes();
            map.draw(canvas);
            map.lateUpdate(0);
            for (int i = 0; i < 100; i++) {
                moved += map.moveX("ground", i, 40, 10, 14, 3) + map.moveY("ground", i, 40, 10, 14, -3);
                moved += map.overlaps("ground", i, 40, 10, 14)
                        ? map.tileAt("ground", i, 40)
                        : map.size().x();
            }
            bytes += THREADS.getCurrentThreadAllocatedBytes() - before;
        }
    }

    private TileMapBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.setProperty("java.awt.headless", "true");
        int width = Settings.DEFAULT.width();
        int height = Settings.DEFAULT.height();
        try (Workload largeFiles = write(LARGE, LARGE, MIDDLE);
                Workload smallFiles = write((width + TILE - 1) / TILE, (height + TILE - 1) / TILE, 0);
                LiveProject large = largeFiles.open();
                LiveProject small = smallFiles.open()) {
            BufferedImage ofLarge = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            BufferedImage ofSmall = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            Timing.Work largeFrame = frame(large, ofLarge);
            Timing.Work smallFrame = frame(small, ofSmall);
            double[][] millis =
                    Timing.inTurns(200, FRAMES, 0, () -> Timing.millis(largeFrame), () -> Timing.millis(smallFrame));
            if (ofLarge.getRGB(0, 0) == 0xff000000 || !Arrays.equals(pixels(ofLarge), pixels(ofSmall))) {
                throw new IllegalStateException(
                        "The two pictures differ or are empty, so their times cannot be compared.");
            }
            double ofLargeMap = Timing.median(millis[0]);
            double ofSmallMap = Timing.median(millis[1]);
            System.out.printf(
                    "median frame at %d by %d, ms: 1,000 by 1,000 tiles %.3f, just the view %.3f, ratio %.2f%n",
                    width, height, ofLargeMap, ofSmallMap, ofLargeMap / ofSmallMap);
            Meter meter = large.session().world().spawn("meter").add(new Meter());
            for (int i = -FRAMES; i < FRAMES; i++) {
                meter.bytes = i == 0 ? 0 : meter.bytes;
                largeFrame.run();
            }
            System.out.printf("allocated by a draw and 400 queries: %d bytes in %d frames%n", meter.bytes, FRAMES);
            compareLoads(large, largeFiles);
        }
    }

    private static void compareLoads(LiveProject project, Workload files) throws Exception {
        Path map = files.folder.resolve("assets/level.tmx");
        Timing.Measurement load = () -> Timing.millis(() -> project.session().openFirstScene());
        Timing.Measurement loadChanged = () -> {
            Files.writeString(map, "\n", StandardOpenOption.APPEND);
            return load.millis();
        };
        double[][] millis = Timing.inTurns(3, 10, 0, loadChanged, load);
        System.out.printf(
                "median load of the large map's scene, ms: changed %.1f, unchanged %.1f%n",
                Timing.median(millis[0]), Timing.median(millis[1]));
    }

    private static Timing.Work frame(LiveProject project, BufferedImage picture) {
        Renderer renderer = new Renderer(project.session().world());
        return () -> {
            project.session().step(1);
            renderer.drawView(picture, ViewTransform.ONE_TO_ONE);
        };
    }

    /** The tiles are plain, flipped, turned and animated in equal shares. */
    private static Workload write(int columns, int rows, int firstVisible) throws IOException {
        Workload workload = new Workload();
        String[] tiles = {"1", "2147483650", "2684354563", "4"};
        String cells = IntStream.range(0, columns * rows)
                .mapToObj(i -> tiles[(i % columns + i / columns) % tiles.length])
                .collect(Collectors.joining(","));
        Path map = workload.write("assets/level.tmx", """
                <map width='%1$d' height='%2$d' tilewidth='16' tileheight='16'>
                <tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4' columns='2'><image source='sheet.png'/>
                <tile id='3'><animation><frame tileid='3' duration='99'/><frame tileid='0' duration='99'/></animation></tile></tileset>
                <layer name='ground' width='%1$d' height='%2$d'><data encoding='csv'>%3$s</data></layer></map>
                """.formatted(columns, rows, cells));
        BufferedImage sheet = new BufferedImage(2 * TILE, 2 * TILE, BufferedImage.TYPE_INT_RGB);
        sheet.setRGB(
                0, 0, 2 * TILE, 2 * TILE, new Random(1).ints(4L * TILE * TILE).toArray(), 0, 2 * TILE);
        ImageIO.write(sheet, "png", map.resolveSibling("sheet.png").toFile());
        workload.writeScene(
                1,
                i -> "{position: [%d, %<d], components: [{script: 'TileMap', properties: {map: 'level.tmx'}}]}"
                        .formatted(-firstVisible * TILE));
        return workload;
    }

    private static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    }
}
