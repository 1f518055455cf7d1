package dev.molt.internal.core.asset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetCacheTest {
    private final List<String> decoded = new ArrayList<>();
    private Path assets;
    private AssetCache<String> cache;

    @BeforeEach
    void makeRoomForTwo(@TempDir Path folder) throws IOException {
        assets = Files.createDirectory(folder.resolve("assets"));
        for (String name : List.of("a", "b", "c", "d", "e")) {
            Files.writeString(assets.resolve(name), name);
        }
        cache = new AssetCache<>(Project.at(folder), new Log(), "drawn", "", content -> {
            decoded.add(new String(content, UTF_8));
            return new String(content, UTF_8);
        });
        cache.limitTo(2, String::length);
    }

    /** Each word is a round, and each of its letters a file. */
    private void use(String rounds) {
        for (String round : rounds.split(" ", -1)) {
            cache.expire();
            round.chars()
                    .mapToObj(Character::toString)
                    .forEach(name -> assertThat(cache.get(name)).isEqualTo(name));
        }
    }

    @Test
    void theFileThatWasUsedLongestAgoMakesRoom() {
        use("a b a a c a b");
        assertThat(decoded).containsExactly("a", "b", "c", "b");
    }

    @Test
    void filesInUseStayBeyondTheLimit() {
        use("abc dabc eabcd");
        assertThat(decoded).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void theLastGoodVersionOfABadFileStays() throws IOException {
        use("a");
        Files.delete(assets.resolve("a"));
        use("a b c d e");
        assertThat(cache.get("a")).isEqualTo("a");
    }
}
