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
import org.openjdk.jmh.annotations.Param;

/** One frame of 100,000 components that move a point. Every subject makes them in the same order, class by class in turn. */
public class FrameBenchmark extends SteadyFrame {
    private static final int COMPONENTS = 100_000;

    @Param({"8", "64"})
    public int scripts;

    @Param({"Hand", "Molt", "Artemis", "Dominion", "Ashley", "JMonkey"})
    public String subject;

    public static void main(String[] arguments) throws Exception {
        Jmh.compare(FrameBenchmark.class, "Hand");
    }

    @Override
    Runnable build() throws Exception {
        return subject.equals("Molt") ? molt() : peer();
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
