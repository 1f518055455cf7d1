package dev.molt.bench;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.tools.build.GameBuild;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A script's own code under hot reload, with its checks, beside the same class from the jar that {@code molt build} writes. */
@State(Scope.Thread)
public class CodeBenchmark {
    @Param({"Jar", "Molt"})
    public String subject;

    private Workload workload;
    private Object script;

    public static void main(String[] arguments) throws Exception {
        Jmh.compare(CodeBenchmark.class, "Jar");
    }

    @Setup
    public void setUp() throws Exception {
        workload = new Workload();
        workload.write("scripts/Cruncher.java", Workload.template("Cruncher"));
        if (subject.equals("Molt")) {
            script = Workload.spawn(workload.open(), "Cruncher");
        } else {
            Path jar = GameBuild.game(Project.at(workload.folder), System.err::println);
            script = new URLClassLoader(new URL[] {jar.toUri().toURL()})
                    .loadClass("Cruncher")
                    .getConstructor()
                    .newInstance();
        }
    }

    @TearDown
    public void tearDown() throws IOException {
        workload.close();
    }

    @Benchmark
    public double numericLoop() {
        return ((DoubleSupplier) script).getAsDouble();
    }

    @Benchmark
    public long forEachLambda() {
        return ((LongSupplier) script).getAsLong();
    }
}
