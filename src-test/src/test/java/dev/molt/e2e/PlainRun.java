package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** Runs a library's workload without Molt: compiled by javac, against the published jars, and never edited. */
final class PlainRun {
    private PlainRun() {}

    /** The digest of each frame. */
    static List<String> digests(TriedLibrary library, Game game, int frames)
            throws IOException, ReflectiveOperationException {
        Path classes = Files.createDirectory(game.root.resolveSibling("plain"));
        String path = library.jars().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-cp",
                        path,
                        "-d",
                        classes.toString(),
                        game.script("trial/Work").toString(),
                        game.script("trial/Marks").toString());
        assertThat(exit).as("javac's exit code").isZero();

        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path jar : library.jars()) {
            urls.add(jar.toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object work = loader.loadClass("trial.Work").getConstructor().newInstance();
            Method step = work.getClass().getMethod("step", int.class);
            List<String> digests = new ArrayList<>();
            for (int frame = 1; frame <= frames; frame++) {
                digests.add(String.valueOf(step.invoke(work, frame).hashCode()));
            }
            return digests;
        }
    }
}
