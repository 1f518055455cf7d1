package dev.molt.internal.tools.build;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.display.SdlServices;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Adds LWJGL and SDL to a game's jar, with their native libraries for every system and their licences. */
final class WindowLibraries {
    /** One file from each of the jars, by which that jar is found on Molt's class path. */
    private static final List<String> FILES = List.of(
            "org/lwjgl/Version.class",
            "org/lwjgl/sdl/SDL.class",
            "linux/x64/org/lwjgl/liblwjgl.so",
            "linux/x64/org/lwjgl/sdl/libSDL3.so",
            "macos/arm64/org/lwjgl/liblwjgl.dylib",
            "macos/arm64/org/lwjgl/sdl/libSDL3.dylib",
            "macos/x64/org/lwjgl/liblwjgl.dylib",
            "macos/x64/org/lwjgl/sdl/libSDL3.dylib",
            "windows/x64/org/lwjgl/lwjgl.dll",
            "windows/x64/org/lwjgl/sdl/SDL3.dll");

    private WindowLibraries() {}

    /**
     * Adds LWJGL and SDL to the jar. Call it after the project's libraries have been added: if those include LWJGL,
     * Molt's copy must go into a separate folder.
     */
    static void addTo(GameJar jar) throws IOException {
        boolean isolated = jar.hasFolder(IsolatedSdl.LWJGL);
        if (isolated) {
            String loader = IsolatedSdl.class.getName();
            jar.add(
                    "Molt",
                    loader.replace('.', '/') + ".class",
                    resource(IsolatedSdl.class.getSimpleName() + ".class"));
            jar.add(
                    "Molt",
                    "META-INF/services/" + SdlServices.class.getName(),
                    loader.getBytes(StandardCharsets.UTF_8));
        }
        String folder = isolated ? IsolatedSdl.FOLDER : "";
        for (String file : FILES) {
            Library library = Library.read(jarWith(file));
            library.entries().forEach((name, content) -> {
                if (name.contains(IsolatedSdl.LWJGL) && !name.endsWith("/")) {
                    jar.add(library.name(), folder + name, content);
                }
            });
        }
        for (String name : List.of("lwjgl", "sdl")) {
            jar.add("Molt", "META-INF/licenses/" + name + "/LICENSE.txt", resource(name + ".txt"));
        }
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = requireNonNull(WindowLibraries.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        }
    }

    private static Path jarWith(String file) throws IOException {
        URL url = WindowLibraries.class.getClassLoader().getResource(file);
        if (url != null && url.openConnection() instanceof JarURLConnection entry) {
            return Path.of(URI.create(entry.getJarFileURL().toString()));
        }
        throw new MoltException(
                "Molt's lib folder lacks the jar of LWJGL that holds " + file + ". Install Molt again.");
    }
}
