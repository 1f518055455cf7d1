package dev.molt.bench;

import com.sun.management.ThreadMXBean;
import dev.molt.internal.core.gpu.FrameRecorder;
import dev.molt.internal.core.gpu.FrameSubmitter;
import dev.molt.internal.core.gpu.RecordedFrame;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.LiveProject;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.lwjgl.sdl.SDLError;
import org.lwjgl.sdl.SDLInit;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.sdl.SDLVideo;

/** Molt's side of {@link SpriteBenchmark}. One thread does the game's and the window's work in turn, and times each. */
public final class SdlSprites {
    private static final int WARM_UP = 400;
    private static final int FRAMES = 30;

    private static final String DRIFTER = """
            public class Drifter extends dev.molt.Component {
                float vx, vy;
                public void start() { vx = world().random().nextFloat(-99, 99); vy = world().random().nextFloat(-99, 99); }
                public void update(float dt) {
                    var at = actor().position().add(vx * dt, vy * dt);
                    if (at.x < 0 || at.x > 960) vx = -vx;
                    if (at.y < 0 || at.y > 540) vy = -vy;
                }
            }""";

    private static final String PREFAB = """
            {actors: [{components: [{script: 'Drifter'}, {script: 'Sprite', properties: {sheet: 'sheet.png',
             frameWidth: 16, frameHeight: 16, animation: 'still', animations: {still: {}}}}]}]}""";

    private static final String CROWD = """
            import dev.molt.kit.Sprite;
            public class Crowd extends dev.molt.Component {
                int made;
                public void update(float dt) {
                    var random = world().random();
                    for (int i = 0; i < 200 && made < 20_000; i++, made++) {
                        Sprite sprite = world().instantiate("drifter", random.nextInt(960), random.nextInt(540)).get(Sprite.class);
                        sprite.tint = new dev.molt.Color(random.nextFloat(), random.nextFloat(), random.nextFloat());
                        sprite.animations.get("still").first = made % 64;
                    }
                }
            }""";

    private SdlSprites() {}

    /** The arguments are the sheet, and the window's width and height. */
    public static void main(String[] arguments) throws Exception {
        int width = Integer.parseInt(arguments[1]);
        int height = Integer.parseInt(arguments[2]);
        SDLInit.SDL_Init(SDLInit.SDL_INIT_VIDEO);
        long renderer = SDLRender.SDL_CreateRenderer(
                SDLVideo.SDL_CreateWindow("sprites", width, height, SDLVideo.SDL_WINDOW_OPENGL), "opengl");
        if (renderer == 0) {
            throw new IllegalStateException(SDLError.SDL_GetError());
        }
        try (Workload workload = new Workload()) {
            Files.copy(
                    Path.of(arguments[0]),
                    Files.createDirectory(workload.folder.resolve("assets")).resolve("sheet.png"));
            workload.write("scripts/Drifter.java", DRIFTER);
            workload.write("scripts/Crowd.java", CROWD);
            workload.write("scenes/drifter.json", PREFAB);
            workload.writeScene(1, i -> "{components: [{script: 'Crowd'}]}");
            try (LiveProject project = workload.open()) {
                measure(project.session(), renderer, width, height);
            }
        }
    }

    private static void measure(Session session, long renderer, int width, int height) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        FrameRecorder recorder = new FrameRecorder(session.world());
        FrameSubmitter submitter = new FrameSubmitter(renderer);
        RecordedFrame frame = new RecordedFrame();
        ViewTransform view = new ViewTransform(0, 0, width / 960.0);
        session.play();
        double[][] figures = new double[5][FRAMES];
        for (int i = -WARM_UP; i < FRAMES; i++) {
            long bytes = threads.getCurrentThreadAllocatedBytes();
            long began = threads.getCurrentThreadCpuTime();
            session.runFrame(1 / 60f);
            long moved = threads.getCurrentThreadCpuTime();
            recorder.record(frame, width, height, view);
            long drawn = threads.getCurrentThreadCpuTime();
            // Software OpenGL is too slow to show each frame of the warm-up.
            if (i > -10) {
                submitter.submit(frame);
                SDLRender.SDL_FlushRenderer(renderer);
                int at = Math.max(0, i);
                figures[2][at] = (threads.getCurrentThreadCpuTime() - drawn) / 1e6;
                figures[4][at] = (double) (threads.getCurrentThreadAllocatedBytes() - bytes);
                figures[0][at] = (moved - began) / 1e6;
                figures[1][at] = (drawn - moved) / 1e6;
                figures[3][at] = frame.drawCalls();
                SDLRender.SDL_RenderPresent(renderer);
            }
        }
        if (!session.world().faults().suspended().isEmpty() || frame.drawCalls() == 0) {
            throw new IllegalStateException(
                    "The sprites were not drawn: " + session.world().faults().describeSuspended());
        }
        System.out.println(Arrays.stream(figures)
                .map(each -> String.valueOf(Timing.median(each)))
                .collect(Collectors.joining(" ")));
    }
}
