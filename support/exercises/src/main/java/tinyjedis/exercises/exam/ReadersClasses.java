package tinyjedis.exercises.exam;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import tinyjedis.lab.stages.Stress;

/** Loads the reader's classes and the tests, which share packages, and weaves {@link Stress#jostle} into the former. */
public final class ReadersClasses extends ClassLoader {
    /** The two folders of a build. */
    public static final String READERS = "readers";

    public static final String COURSES = "courses";

    private static final int VERSION_OFFSET = 6;

    private final Path build;

    ReadersClasses(Path build) {
        super(ReadersClasses.class.getClassLoader());
        this.build = build;
    }

    boolean isReaders(StackTraceElement frame) {
        return frame.getModuleName() == null
                && file(READERS, frame.getClassName()).toFile().exists();
    }

    /** In the order of the source, which reflection does not keep. */
    List<String> methodsOf(String testClass) throws IOException {
        List<String> names = new ArrayList<>();
        reader(Files.readAllBytes(file(COURSES, testClass)))
                .accept(
                        new ClassVisitor(Opcodes.ASM9) {
                            @Override
                            public @Nullable MethodVisitor visitMethod(
                                    int access, String name, String type, String signature, String[] exceptions) {
                                names.add(name);
                                return null;
                            }
                        },
                        ClassReader.SKIP_CODE);
        return names;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] code = Files.exists(file(COURSES, name))
                    ? Files.readAllBytes(file(COURSES, name))
                    : jostled(Files.readAllBytes(file(READERS, name)));
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private Path file(String folder, String className) {
        return build.resolve(folder).resolve(className.replace('.', '/') + ".class");
    }

    private static byte[] jostled(byte[] code) {
        ClassWriter writer = new ClassWriter(0);
        reader(code)
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String type, String signature, String[] exceptions) {
                                return new Jostling(super.visitMethod(access, name, type, signature, exceptions));
                            }
                        },
                        0);
        return withVersion(writer.toByteArray(), ByteBuffer.wrap(code).getShort(VERSION_OFFSET));
    }

    /** ASM refuses a class file from a JDK newer than itself, although all that we touch is the same there. */
    private static ClassReader reader(byte[] code) {
        return new ClassReader(withVersion(code, (short) Opcodes.V17));
    }

    private static byte[] withVersion(byte[] code, short version) {
        return ByteBuffer.wrap(code.clone()).putShort(VERSION_OFFSET, version).array();
    }

    /** Pauses before whatever may be the "act" of a check-then-act: a field's write, a lock, a call. */
    private static final class Jostling extends MethodVisitor {
        Jostling(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            jostleIf(opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC);
            super.visitFieldInsn(opcode, owner, name, type);
        }

        @Override
        public void visitInsn(int opcode) {
            jostleIf(opcode == Opcodes.MONITORENTER);
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            jostleIf(opcode != Opcodes.INVOKESTATIC && (owner.startsWith("java/util/") || !owner.startsWith("java/")));
            super.visitMethodInsn(opcode, owner, name, type, isInterface);
        }

        private void jostleIf(boolean isAct) {
            if (isAct) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Stress.class), "jostle", "()V", false);
            }
        }
    }
}
