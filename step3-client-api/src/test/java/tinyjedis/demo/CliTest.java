package tinyjedis.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tinyjedis.lab.threads.ChildJvm;

class CliTest {
    @Test
    void itShowsBytesAndRepliesAndOutlivesEveryKindOfFailure(@TempDir Path folder) throws IOException {
        Path typed = Files.writeString(folder.resolve("typed"), """
                SET ant "猴 子"

                INCR ant
                GET "ant
                SUBSCRIBE news sport
                BLPOP nothing 0
                GET ant
                HELP
                SET ant "a b\\r\\n"
                ECHO 'it\\'s'
                """);
        ProcessBuilder cli = ChildJvm.of(Cli.class, "", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8");

        assertThat(ChildJvm.outputOf(cli.redirectInput(typed.toFile())))
                .containsSubsequence(
                        " at 127.0.0.1:",
                        "-> *3\\r\\n$3\\r\\nSET\\r\\n$3\\r\\nant\\r\\n$7\\r\\n\\xe7\\x8c\\xb4 \\xe5\\xad\\x90\\r\\n",
                        "<- +OK\\r\\n",
                        "SimpleString[text=OK]",
                        "RedisErrorException: ERR value is not an integer",
                        "a quote is not closed",
                        "gets many replies",
                        "timed out",
                        "BulkString[猴 子]",
                        "Single quotes",
                        "$5\\r\\na b\\r\\n\\r\\n",
                        "BulkString[it's]");
    }
}
