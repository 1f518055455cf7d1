package dev.molt.bench;

import com.tngtech.archunit.core.importer.Location;
import dev.molt.internal.compile.ClassPath;
import groovy.lang.GroovyClassLoader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;

/** Other ways to compile the edited script. Each is timed in a fresh JVM, on the same schedule as Molt. */
enum PeerCompiler {
    /** In memory, with one file manager for all compiles and no search for annotation processors. */
    JAVAC("javac in process") {
        @Override
        Compile open(Workload workload) throws IOException {
            JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
            StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
            disk.setLocationFromPaths(StandardLocation.CLASS_PATH, ClassPath.engineLocations());
            JavaFileManager memory = new ForwardingJavaFileManager<>(disk) {
                @Override
                public JavaFileObject getJavaFileForOutput(
                        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                    return new InMemory(name, kind, "");
                }
            };
            return source -> require(javac.getTask(
                            null,
                            memory,
                            null,
                            List.of("-proc:none", "-g"),
                            null,
                            List.of(new InMemory("Guard0", JavaFileObject.Kind.SOURCE, source)))
                    .call());
        }
    },
    GROOVY("Groovy") {
        @Override
        Compile open(Workload workload) {
            GroovyClassLoader loader = new GroovyClassLoader();
            return source -> {
                loader.parseClass(source, "Guard0.groovy");
                loader.clearCache();
            };
        }
    },
    /** With its engine in this JVM, which spares it a socket. */
    JSHELL("JShell") {
        @Override
        Compile open(Workload workload) {
            JShell shell = JShell.builder().executionEngine("local").build();
            ClassPath.engineLocations().forEach(jar -> shell.addToClasspath(jar.toString()));
            Workload.guard(0, 0)
                    .lines()
                    .filter(line -> line.startsWith("import "))
                    .forEach(shell::eval);
            return source -> {
                List<SnippetEvent> events = shell.eval(source.substring(source.indexOf("public class")));
                require(events.get(0).status() == Snippet.Status.VALID);
            };
        }
    },
    FORKED_JAVAC("javac, forked") {
        @Override
        Compile open(Workload workload) {
            return source -> Processes.output(javac(workload, List.of(workload.write("scripts/Guard0.java", source))));
        }
    };

    interface Compile {
        void run(String source) throws Exception;
    }

    final String title;

    PeerCompiler(String title) {
        this.title = title;
    }

    abstract Compile open(Workload workload) throws IOException;

    public static void main(String[] arguments) throws Exception {
        PeerCompiler peer = valueOf(arguments[0]);
        try (Workload workload = new Workload()) {
            Compile compile = peer.open(workload);
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            double[] first = time(compile, 0, EditBenchmark.FIRST_EDITS, EditBenchmark.FIRST_REST_MILLIS);
            // A fresh process never gets any warmer.
            double[] later = peer == FORKED_JAVAC
                    ? first
                    : time(compile, first.length, EditBenchmark.LATER_EDITS, EditBenchmark.LATER_REST_MILLIS);
            System.out.println(DoubleStream.of(EditBenchmark.summary(first, later))
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(" ")));
        }
    }

    static ProcessBuilder javac(Workload workload, List<Path> sources) {
        String classPath = ClassPath.engineLocations().stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        ProcessBuilder javac = new ProcessBuilder(
                Processes.tool("javac"),
                "-proc:none",
                "-g",
                "-cp",
                classPath,
                "-d",
                workload.folder.resolve("classes").toString());
        sources.forEach(source -> javac.command().add(source.toString()));
        return javac;
    }

    private static double[] time(Compile compile, int done, int times, long restMillis) throws Exception {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            Thread.sleep(restMillis);
            String source = Workload.guard(0, done + i + 1);
            millis[i] = Timing.millis(() -> compile.run(source));
        }
        return millis;
    }

    private static void require(boolean compiled) {
        if (!compiled) {
            throw new IllegalStateException("The script did not compile.");
        }
    }

    private static final class InMemory extends SimpleJavaFileObject {
        private final String text;

        InMemory(String name, Kind kind, String text) {
            super(URI.create("memory:///" + name + kind.extension), kind);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream();
        }
    }
}
