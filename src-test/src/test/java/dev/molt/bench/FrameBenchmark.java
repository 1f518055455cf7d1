package dev.molt.bench;

import dev.molt.internal.reload.LiveProject;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One frame of 100,000 components that move a point. Every subject makes them in the same order, class by class in turn. */
@State(Scope.Thread)
public class FrameBenchmark {
    private static final int COMPONENTS = 100_000;

    @Param({"8", "64"})
    public int scripts;

    @Param({"Hand", "Molt", "Artemis", "Dominion", "Ashley", "JMonkey"})
    public String subject;

    private Workload workload;
    private Runnable frame;

    public static void main(String[] arguments) throws Exception {
        Jmh.compare(FrameBenchmark.class, "Hand");
    }

    @Setup
    public void setUp() throws Exception {
        workload = new Workload();
        frame = subject.equals("Molt") ? molt() : peer();
        frame.run();
        Jmh.ageHeap();
    }

    @TearDown
    public void tearDown() throws IOException {
        workload.close();
    }

    @Benchmark
    public void frame() {
        frame.run();
    }

    private Runnable molt() throws IOException {
        for (int i = 0; i < scripts; i++) {
            workload.write(
                    "scripts/Mover" + i + ".java", Workload.template("Mover").replace("$N", String.valueOf(i)));
        }
        LiveProject project = workload.open();
        project.session().play();
        for (int i = 0; i < COMPONENTS; i++) {
            Workload.spawn(project, "Mover" + i % scripts);
        }
        return () -> project.session().tick(1 / 60f);
    }

    /** A peer's template holds one class. Each line with $N in it is repeated for each script. */
    private Runnable peer() throws Exception {
        String source = Workload.template(subject)
                .lines()
                .flatMap(line -> line.contains("$N")
                        ? IntStream.range(0, scripts).mapToObj(i -> line.replace("$N", String.valueOf(i)))
                        : Stream.of(line))
                .collect(Collectors.joining("\n"));
        Path file = workload.write(subject + ".java", source);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()) != 0) {
            throw new IllegalStateException(subject + " did not compile.");
        }
        ClassLoader loader =
                new URLClassLoader(new URL[] {workload.folder.toUri().toURL()});
        return (Runnable)
                loader.loadClass(subject).getConstructor(int.class, int.class).newInstance(COMPONENTS, scripts);
    }
}
