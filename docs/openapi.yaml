openapi: 3.1.0
info:
  title: Axiom
  version: '1'
  description: Send a school's key in the X-API-Key header.
paths:
  /api/v1/alerts:
    get:
      operationId: alerts_list
      description: 'The school''s safety alerts, for a key whose maker may read them.
        Scope: `alerts:read`.'
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - alerts
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAlertList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/chat-doc:
    post:
      operationId: chat_doc_create
      description: 'Answer from the documents that a student, a course''s students
        or the school''s students may read. Sources come best first. Scope: `solve`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      tags:
      - solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QueryRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Finding'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/conversations/{id}:
    get:
      operationId: conversations_retrieve
      description: 'Scope: `conversations:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/conversations/{id}/messages:
    get:
      operationId: conversations_messages_list
      description: 'Each message, with as much of its reply as the student may see
        now. Scope: `conversations:read`.'
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - conversations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMessageList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: conversations_messages_create
      description: 'Ask, answer or follow up. Fetch the message for its reply, or
        await `answer.ready`. Scope: `conversations:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessageRequest'
        required: true
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses:
    get:
      operationId: courses_list
      description: 'Scope: `courses:read`.'
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - courses
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCourseList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: courses_create
      description: 'Create a course. Its slug comes from its name, and never changes.
        Scope: `courses:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      tags:
      - courses
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCourseRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}:
    get:
      operationId: courses_retrieve
      description: 'Scope: `courses:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    patch:
      operationId: courses_partial_update
      description: 'Scope: `courses:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - courses
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCourseRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/conversations:
    get:
      operationId: courses_conversations_list
      description: 'Scope: `conversations:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: student
        schema:
          type: string
          minLength: 1
        description: Only those of this login.
      tags:
      - conversations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConversationList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: courses_conversations_create
      description: 'Start a conversation. If the student''s latest is still empty,
        it is that one. Scope: `conversations:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StudentRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/documents:
    get:
      operationId: courses_documents_list
      description: 'Scope: `documents:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - documents
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDocumentList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/enrolments:
    get:
      operationId: courses_enrolments_list
      description: 'Scope: `courses:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - courses
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEnrolmentList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: courses_enrolments_create
      description: 'Enrol someone by `login`, or make a student''s account from a
        name. Someone who is enrolled already stays so, and a student can become a
        teacher. Scope: `courses:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - courses
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEnrolmentRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/entries:
    get:
      operationId: courses_entries_list
      description: 'The course''s bank, with whole solutions. Scope: `bank:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - bank
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEntryList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: courses_entries_create
      description: 'Add an entry. The solver checks its answer first. Scope: `bank:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - bank
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WrittenEntryRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entry'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/insights:
    get:
      operationId: courses_insights_retrieve
      description: 'How the class has got on in the last `days`. Scope: `insights:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - in: query
        name: days
        schema:
          type: integer
          maximum: 366
          minimum: 1
          default: 7
      tags:
      - insights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Insights'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/mastery:
    get:
      operationId: courses_mastery_list
      description: 'How far each student has got with each of the course''s skills
        that they have begun. Scope: `practice:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: student
        schema:
          type: string
          minLength: 1
        description: Only those of this login.
      tags:
      - practice
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMasteryList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/mastery/totals:
    get:
      operationId: courses_mastery_totals_retrieve
      description: 'The class''s totals for each skill, and its last twelve weeks.
        It names no student. Scope: `practice:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - practice
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MasteryTotals'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/practice:
    post:
      operationId: courses_practice_create
      description: 'The student''s open question, or else a new one. It may be on
        a prerequisite. Scope: `practice:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - practice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextQuestionRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PracticeQuestion'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/problem-sets:
    get:
      operationId: courses_problem_sets_list
      description: 'Scope: `problem-sets:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - problem-sets
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProblemSetList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    post:
      operationId: courses_problem_sets_create
      description: 'Set homework on skills, on bank entries, or on both. Scope: `problem-sets:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - problem-sets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProblemSetRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProblemSet'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/ratings:
    get:
      operationId: courses_ratings_list
      description: 'Scope: `conversations:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - conversations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRatingList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/reviews:
    get:
      operationId: courses_reviews_list
      description: 'Scope: `reviews:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          enum:
          - open
          - decided
          type: string
          x-spec-enum-id: 3bff9302b5ff8e1d
          default: open
          minLength: 1
        description: |-
          * `open` - open
          * `decided` - decided
      tags:
      - reviews
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReviewList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/courses/{course}/skills:
    get:
      operationId: courses_skills_retrieve
      description: 'The skills of the course''s subjects, in its own words. Scope:
        `practice:read`.'
      parameters:
      - in: path
        name: course
        schema:
          type: string
        required: true
      tags:
      - practice
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Skills'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/documents/{id}:
    get:
      operationId: documents_retrieve
      description: 'Scope: `documents:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - documents
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    patch:
      operationId: documents_partial_update
      description: 'Hide it from students, or show it. Scope: `documents:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - documents
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedDocumentRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    delete:
      operationId: documents_destroy
      description: 'Scope: `documents:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - documents
      security:
      - key: []
      responses:
        '204':
          description: No response body
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/enrolments/{id}:
    delete:
      operationId: enrolments_destroy
      description: 'A course keeps its last teacher. Scope: `courses:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - courses
      security:
      - key: []
      responses:
        '204':
          description: No response body
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/entries/{id}:
    get:
      operationId: entries_retrieve
      description: 'Scope: `bank:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - bank
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entry'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    put:
      operationId: entries_update
      description: 'Rewrite an entry. If it becomes another problem, it gets another
        id. Scope: `bank:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - bank
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WrittenEntryRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entry'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    delete:
      operationId: entries_destroy
      description: 'Retire an entry. A teacher can restore it. Scope: `bank:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - bank
      security:
      - key: []
      responses:
        '204':
          description: No response body
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/mark:
    post:
      operationId: mark_create
      description: 'Mark an answer against `expected` or else `question`, and its
        working line by line. Scope: `solve`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      tags:
      - solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MarkingRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Marked'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/messages/{id}:
    get:
      operationId: messages_retrieve
      description: 'Without `alerts:read`, a message that you sent and that joined
        an alert has no text. Scope: `conversations:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/messages/{id}/rating:
    put:
      operationId: messages_rating_update
      description: 'Rate the answer. `wrong`, or any comment, goes to the teacher.
        Scope: `conversations:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RatingRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rating'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/practice/{id}:
    get:
      operationId: practice_retrieve
      description: 'Scope: `practice:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - practice
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PracticeQuestion'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/practice/{id}/answers:
    post:
      operationId: practice_answers_create
      description: 'Mark an answer and its working. Working alone is checked too,
        and counts as help. Scope: `practice:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - practice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PracticeAnswerRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PracticeQuestion'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/practice/{id}/help:
    post:
      operationId: practice_help_create
      description: 'After any of these, the question earns no mastery. The last two
        finish it. Scope: `practice:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - practice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HelpRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PracticeQuestion'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/problem-sets/{id}:
    get:
      operationId: problem_sets_retrieve
      description: 'Scope: `problem-sets:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - problem-sets
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProblemSet'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    patch:
      operationId: problem_sets_partial_update
      description: '`entries` replaces the whole list. Students keep their progress
        with each entry. Scope: `problem-sets:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - problem-sets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedProblemSetRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProblemSet'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
    delete:
      operationId: problem_sets_destroy
      description: 'Scope: `problem-sets:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - problem-sets
      security:
      - key: []
      responses:
        '204':
          description: No response body
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/problem-sets/{id}/results:
    get:
      operationId: problem_sets_results_list
      description: 'How each student stands, of those whom the set is for. Scope:
        `problem-sets:read`.'
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - problem-sets
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedResultList'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/reviews/{id}:
    get:
      operationId: reviews_retrieve
      description: 'Scope: `reviews:read`.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reviews
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/reviews/{id}/approve:
    post:
      operationId: reviews_approve_create
      description: 'Approve the answer, for everyone who asked, and put it in the
        bank. Scope: `reviews:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApprovalRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/reviews/{id}/correct:
    post:
      operationId: reviews_correct_create
      description: 'Replace the answer, or write the one that is missing. The solver
        checks it first. Scope: `reviews:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CorrectionRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/reviews/{id}/reject:
    post:
      operationId: reviews_reject_create
      description: 'Withdraw the answer from everyone who asked. Scope: `reviews:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejectionRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/solve:
    post:
      operationId: solve_create
      description: 'Answer a question. With `student` it joins their conversation,
        under their course''s policies. Without, nothing is stored. Scope: `solve`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      tags:
      - solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solved'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/solve/stream:
    post:
      operationId: solve_stream_create
      description: 'As `solve`, with the events `agent_start`, `agent_done`, `token`
        and `done`. To resume, send the same call with Last-Event-ID. Scope: `solve`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      - in: header
        name: Last-Event-ID
        schema:
          type: string
      tags:
      - solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/StreamEvent'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
  /api/v1/upload:
    post:
      operationId: upload_create
      description: 'Add a document to a course, or replace the one with its `doc_id`.
        Scope: `documents:write`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: Send the same one again, and the call is done only once.
      tags:
      - documents
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/UploadRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Uploaded'
          description: ''
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '415':
          description: Unsupported Media Type
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              required: true
              schema:
                type: integer
components:
  schemas:
    Activity:
      type: object
      properties:
        student:
          type: string
        last_active:
          type:
          - string
          - 'null'
          format: date-time
        asked:
          type: integer
        alone:
          type: integer
          description: Solved with no hint.
        helped:
          type: integer
          description: Solved with help.
        after_solution:
          type: integer
          description: Answered after seeing the solution.
        in_progress:
          type: integer
        stuck:
          type: integer
        unfinished:
          type: integer
          description: In progress, or stuck.
      required:
      - after_solution
      - alone
      - asked
      - helped
      - in_progress
      - last_active
      - stuck
      - student
      - unfinished
    Alert:
      type: object
      properties:
        id:
          type: integer
        student:
          type: string
        name:
          type: string
        roster_id:
          type: string
        messages:
          type: array
          items:
            $ref: '#/components/schemas/AlertMessage'
        created_at:
          type: string
          format: date-time
        taken_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null while it is open.
      required:
      - created_at
      - id
      - messages
      - name
      - roster_id
      - student
      - taken_at
    AlertMessage:
      type: object
      properties:
        text:
          type: string
        place:
          enum:
          - chat
          - api
          - comment
          - search
          - photo
          - history
          - title
          - practice
          type: string
          description: |-
            * `chat` - In the chat
            * `api` - Through another of the school's systems
            * `comment` - In a comment meant for their teacher
            * `search` - In a search of documents
            * `photo` - Read from a photo
            * `history` - In a search of their own questions
            * `title` - As the title of an upload
            * `practice` - In an answer to a practice question
          x-spec-enum-id: 1d4cfa2a4b817cca
        course:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
      required:
      - course
      - created_at
      - place
      - text
    Answer:
      properties:
        label:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Label
        status:
          $ref: '#/components/schemas/Status'
        verdict:
          anyOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
          default: null
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Reason
        guard:
          anyOf:
          - enum:
            - distress
            - abuse
            - off_topic
            type: string
          - type: 'null'
          default: null
          title: Guard
        care:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Care
        caveat:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Caveat
        place:
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
          default: null
        reading:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Reading
        situation:
          anyOf:
          - $ref: '#/components/schemas/Situation'
          - type: 'null'
          default: null
        choices:
          default: []
          items:
            type: string
          title: Choices
          type: array
        answer:
          anyOf:
          - $ref: '#/components/schemas/FinalAnswer'
          - type: 'null'
          default: null
        accepted:
          default: []
          items:
            type: string
          title: Accepted
          type: array
        steps:
          default: []
          items:
            $ref: '#/components/schemas/Step'
          title: Steps
          type: array
        hints:
          default: []
          items:
            type: string
          title: Hints
          type: array
        explanation:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Explanation
        citations:
          default: []
          items:
            $ref: '#/components/schemas/Citation'
          title: Citations
          type: array
        graph:
          anyOf:
          - $ref: '#/components/schemas/Graph'
          - type: 'null'
          default: null
        general:
          default: false
          title: General
          type: boolean
        concepts:
          default: []
          items:
            type: string
          title: Concepts
          type: array
        skills:
          default: []
          items:
            type: string
          title: Skills
          type: array
        checks:
          default: []
          items:
            $ref: '#/components/schemas/Check'
          title: Checks
          type: array
        source:
          anyOf:
          - $ref: '#/components/schemas/Source'
          - type: 'null'
          default: null
        similar:
          default: []
          items:
            $ref: '#/components/schemas/Similar'
          title: Similar
          type: array
        parts:
          default: []
          items:
            $ref: '#/components/schemas/Answer'
          title: Parts
          type: array
        elapsed_ms:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          title: Elapsed Ms
      required:
      - status
      title: Answer
      type: object
    ApprovalRequest:
      type: object
      properties:
        teacher:
          type: string
          minLength: 1
          description: The login of the teacher who decides.
        version:
          type:
          - string
          - 'null'
          format: uuid
          description: The one that the teacher saw.
      required:
      - teacher
      - version
    AttemptMark:
      type: object
      properties:
        result:
          enum:
          - correct
          - incorrect
          - unsure
          type: string
          description: |-
            * `correct` - correct
            * `incorrect` - incorrect
            * `unsure` - unsure
          x-spec-enum-id: be07a07d3b192112
        first_wrong_line:
          type:
          - integer
          - 'null'
          description: Of the working, from 1.
        feedback:
          type: string
        mistake:
          type:
          - string
          - 'null'
      required:
      - feedback
      - first_wrong_line
      - mistake
      - result
    Check:
      properties:
        name:
          title: Name
          type: string
        passed:
          title: Passed
          type: boolean
        detail:
          title: Detail
          type: string
        part:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Part
      required:
      - name
      - passed
      - detail
      title: Check
      type: object
    Citation:
      description: 'What a [number] in an answer''s text stands for: a page of a document,
        or of the web.'
      properties:
        number:
          title: Number
          type: integer
        title:
          title: Title
          type: string
        url:
          title: Url
          type: string
        page:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Page
      required:
      - number
      - title
      - url
      title: Citation
      type: object
    Concern:
      type: object
      properties:
        message:
          type: string
          format: uuid
        student:
          type: string
        reason:
          enum:
          - held
          - sent
          - disputed
          - commented
          - failed
          - reopened
          - released
          - unchecked
          - guessed
          - audit
          type: string
          description: |-
            * `held` - Held for you
            * `sent` - Sent by a student
            * `disputed` - Disputed
            * `commented` - Commented on
            * `failed` - Failed a check
            * `reopened` - Decision undone
            * `released` - Released unreviewed
            * `unchecked` - Not checked
            * `guessed` - Reading unconfirmed
            * `audit` - Spot check
          x-spec-enum-id: 7d329a98b9f39b9b
        comment:
          type: string
      required:
      - comment
      - message
      - reason
      - student
    Conversation:
      type: object
      properties:
        id:
          type: string
          format: uuid
        course:
          type: string
        student:
          type: string
        title:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - course
      - created_at
      - id
      - student
      - title
    CorrectionRequest:
      type: object
      description: A solution as a teacher writes it.
      properties:
        teacher:
          type: string
          minLength: 1
          description: The login of the teacher who decides.
        version:
          type:
          - string
          - 'null'
          format: uuid
          description: The one that the teacher saw.
        answer:
          type: string
          minLength: 1
          description: Maths, such as x = 2, or words.
        accepted:
          type: array
          items:
            type: string
            minLength: 1
          description: Other answers, tolerances such as `7.2 ± 0.5 cm`, and ranges
            such as `6 to 7`.
        steps:
          type: array
          items:
            type: string
            minLength: 1
        concepts:
          type: array
          items:
            type: string
            minLength: 1
        overrule:
          type: boolean
          default: false
          description: Publish it even though the solver disagrees.
      required:
      - answer
      - teacher
      - version
    Course:
      type: object
      properties:
        slug:
          type: string
          readOnly: true
          pattern: ^[-a-zA-Z0-9_]+$
        name:
          type: string
          maxLength: 100
        join_code:
          type: string
          readOnly: true
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        review_policy:
          enum:
          - afterwards
          - hold_unverified
          - hold_all
          type: string
          description: |-
            * `afterwards` - Answer at once, and let me review afterwards
            * `hold_unverified` - Hold answers that are not verified until I review them
            * `hold_all` - Hold every answer until I review it
          x-spec-enum-id: 5021d1cec715d637
        subjects:
          type: array
          items:
            enum:
            - maths
            - physics
            - chemistry
            type: string
            description: |-
              * `maths` - Maths
              * `physics` - Physics
              * `chemistry` - Chemistry
            x-spec-enum-id: 2d15792001a21efe
          description: To practise. With none, it is those in the course's name, or
            else maths.
          maxItems: 3
        words:
          enum:
          - british
          - american
          type: string
          description: |-
            * `british` - British: HCF, gradient, ×, £
            * `american` - American: GCF, slope, ·, $
          x-spec-enum-id: 3a9f3a843e9412e6
          title: Words and notation
        decimal_mark:
          enum:
          - point
          - comma
          type: string
          description: |-
            * `point` - Point: 2.5
            * `comma` - Comma: 2,5
          x-spec-enum-id: 303ec7ad0bf24dd8
        archived:
          type: boolean
          readOnly: true
      required:
      - archived
      - join_code
      - name
      - slug
    Curve:
      description: '`y`, and for a path also `x`, as formulas in the graph''s variable.'
      properties:
        y:
          title: Y
          type: string
        x:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: X
        label:
          default: ''
          title: Label
          type: string
      required:
      - y
      title: Curve
      type: object
    Document:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        doc_id:
          type: string
          readOnly: true
        course:
          type: string
          readOnly: true
        title:
          type: string
          readOnly: true
        pages:
          type: integer
          readOnly: true
        hidden:
          type: boolean
          description: From students.
        updated_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - course
      - doc_id
      - hidden
      - id
      - pages
      - title
      - updated_at
    Enrolment:
      type: object
      properties:
        id:
          type: integer
        login:
          type: string
        name:
          type: string
        role:
          enum:
          - student
          - teacher
          type: string
          description: |-
            * `student` - Student
            * `teacher` - Teacher
          x-spec-enum-id: 9b8fbd076ba0e968
      required:
      - id
      - login
      - name
      - role
    Entry:
      type: object
      properties:
        id:
          type: string
          format: uuid
        ref:
          type: string
          description: Its id in the file that it came from, or else `id`.
        course:
          type: string
        question:
          type: string
        solution:
          oneOf:
          - $ref: '#/components/schemas/Answer'
          - type: 'null'
          - type: 'null'
        created_at:
          type: string
          format: date-time
      required:
      - course
      - created_at
      - id
      - question
      - ref
      - solution
    Excerpt:
      type: object
      properties:
        doc_id:
          type: string
        course:
          type: string
        page:
          type: integer
        score:
          type: number
          format: double
          description: From 0 to 1.
        text:
          type: string
      required:
      - course
      - doc_id
      - page
      - score
      - text
    FinalAnswer:
      properties:
        latex:
          title: Latex
          type: string
        value:
          anyOf:
          - type: integer
          - type: number
          - type: 'null'
          default: null
          title: Value
        unit:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Unit
        text:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Text
      required:
      - latex
      title: FinalAnswer
      type: object
    Finding:
      type: object
      properties:
        answer:
          type:
          - string
          - 'null'
          description: A language model's, which nothing has checked.
        reason:
          type:
          - string
          - 'null'
          readOnly: true
          description: Why there is no answer.
        sources:
          type: array
          items:
            $ref: '#/components/schemas/Excerpt'
        care:
          type:
          - string
          - 'null'
          readOnly: true
          description: A caring reply or an offer of help. If there is one, show it
            to the student.
      required:
      - answer
      - care
      - reason
      - sources
    Graph:
      description: What to draw, as the variable goes from `start` to `end`.
      properties:
        description:
          title: Description
          type: string
        curves:
          items:
            $ref: '#/components/schemas/Curve'
          title: Curves
          type: array
        start:
          title: Start
          type: number
        end:
          title: End
          type: number
        variable:
          default: x
          title: Variable
          type: string
        x_label:
          default: x
          title: X Label
          type: string
        y_label:
          default: y
          title: Y Label
          type: string
        shaded:
          anyOf:
          - maxItems: 2
            minItems: 2
            prefixItems:
            - type: number
            - type: number
            type: array
          - type: 'null'
          default: null
          title: Shaded
        points:
          default: []
          items:
            $ref: '#/components/schemas/Point'
          title: Points
          type: array
      required:
      - description
      - curves
      - start
      - end
      title: Graph
      type: object
    HelpRequest:
      type: object
      properties:
        kind:
          enum:
          - hint
          - example
          - solution
          - skip
          type: string
          description: |-
            * `hint` - hint
            * `example` - example
            * `solution` - solution
            * `skip` - skip
          x-spec-enum-id: 5b1a5a66735eacb6
      required:
      - kind
    Insights:
      type: object
      properties:
        topics:
          type: array
          items:
            $ref: '#/components/schemas/Topic'
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Mistake'
        students:
          type: array
          items:
            $ref: '#/components/schemas/Activity'
        verdicts:
          type: array
          items:
            $ref: '#/components/schemas/Reviewed'
      required:
      - mistakes
      - students
      - topics
      - verdicts
    JsonValue: {}
    Marked:
      properties:
        result:
          enum:
          - correct
          - incorrect
          - unsure
          title: Result
          type: string
        first_wrong_line:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: First Wrong Line
        feedback:
          title: Feedback
          type: string
        mistake:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Mistake
        id:
          default: null
          title: Id
      required:
      - result
      - feedback
      title: Marked
      type: object
    MarkingRequest:
      type: object
      properties:
        id:
          oneOf:
          - {}
          - type: 'null'
          description: Comes back as it is.
        given:
          type: string
        expected:
          type:
          - string
          - 'null'
        accepted:
          type: array
          items:
            type: string
            minLength: 1
          description: What is right beside `expected`, as in an answer's `accepted`.
          maxItems: 50
        question:
          type:
          - string
          - 'null'
        working:
          type:
          - string
          - 'null'
      required:
      - given
    Mastery:
      type: object
      properties:
        student:
          type: string
        skill:
          type: string
        standing:
          type: string
          enum:
          - in_progress
          - mastered
          - due
          readOnly: true
        level:
          enum:
          - mastered
          - due
          - learning
          - needs_help
          - not_started
          type: string
          x-spec-enum-id: 2dc34fd2ee33cfa6
          description: |-
            As on the teacher's map.

            * `mastered` - Mastered
            * `due` - Mastered, review due
            * `learning` - Learning
            * `needs_help` - Needs help
            * `not_started` - Not started
        dots:
          type: integer
          readOnly: true
          description: Steps towards mastery, out of 5.
        known:
          type: number
          format: double
          description: The chance that they know it, from 0 to 1.
        practised_at:
          type: string
          format: date-time
        mastered_at:
          type:
          - string
          - 'null'
          format: date-time
        due_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Of its next review.
      required:
      - dots
      - due_at
      - known
      - level
      - mastered_at
      - practised_at
      - skill
      - standing
      - student
    MasteryTotals:
      type: object
      properties:
        students:
          type: integer
        weeks:
          type: array
          items:
            $ref: '#/components/schemas/Week'
        skills:
          type: array
          items:
            $ref: '#/components/schemas/SkillTotals'
          readOnly: true
          description: Those that someone has begun.
      required:
      - skills
      - students
      - weeks
    Message:
      type: object
      properties:
        id:
          type: string
          format: uuid
        conversation:
          type: string
          format: uuid
        text:
          type: string
        created_at:
          type: string
          format: date-time
        reply:
          oneOf:
          - $ref: '#/components/schemas/Answer'
          - type: 'null'
          description: Null while it is being worked on.
        move:
          enum:
          - problem
          - attempt
          - hint
          - why
          - example
          - solution
          - practice
          - change
          - side
          - teacher
          - social
          - care
          - other
          - null
          type:
          - string
          - 'null'
          description: What the message was taken as.
          x-spec-enum-id: cf70a7f0ec711907
          readOnly: true
        mark:
          oneOf:
          - $ref: '#/components/schemas/AttemptMark'
          - type: 'null'
          description: Null unless an attempt was marked.
        solved:
          type: boolean
          description: Whether the problem that it is about is now solved.
        standing:
          enum:
          - not_started
          - in_progress
          - stuck
          - alone
          - helped
          - after_solution
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 9b06639cf9ff9240
          description: |-
            With the problem that the message is about, as of now.

            * `not_started` - Not started
            * `in_progress` - In progress
            * `stuck` - Stuck
            * `alone` - Solved alone
            * `helped` - Solved with help
            * `after_solution` - Answered after seeing the solution
        teacher_note:
          type: string
        teacher_reply:
          type: string
      required:
      - conversation
      - created_at
      - id
      - mark
      - move
      - reply
      - solved
      - standing
      - teacher_note
      - teacher_reply
      - text
    Mistake:
      type: object
      properties:
        name:
          type: string
        students:
          type: integer
        times:
          type: integer
      required:
      - name
      - students
      - times
    NewCourseRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        review_policy:
          enum:
          - afterwards
          - hold_unverified
          - hold_all
          type: string
          description: |-
            * `afterwards` - Answer at once, and let me review afterwards
            * `hold_unverified` - Hold answers that are not verified until I review them
            * `hold_all` - Hold every answer until I review it
          x-spec-enum-id: 5021d1cec715d637
        subjects:
          type: array
          items:
            enum:
            - maths
            - physics
            - chemistry
            type: string
            description: |-
              * `maths` - Maths
              * `physics` - Physics
              * `chemistry` - Chemistry
            x-spec-enum-id: 2d15792001a21efe
          description: To practise. With none, it is those in the course's name, or
            else maths.
          maxItems: 3
        words:
          enum:
          - british
          - american
          type: string
          description: |-
            * `british` - British: HCF, gradient, ×, £
            * `american` - American: GCF, slope, ·, $
          x-spec-enum-id: 3a9f3a843e9412e6
          title: Words and notation
        decimal_mark:
          enum:
          - point
          - comma
          type: string
          description: |-
            * `point` - Point: 2.5
            * `comma` - Comma: 2,5
          x-spec-enum-id: 303ec7ad0bf24dd8
        teacher:
          type: string
          writeOnly: true
          minLength: 1
          description: The login of its first teacher.
      required:
      - name
      - teacher
    NewEnrolmentRequest:
      type: object
      properties:
        login:
          type: string
          minLength: 1
          description: Of someone in the school.
        first_name:
          type: string
          minLength: 1
          maxLength: 150
        last_name:
          type: string
          minLength: 1
          maxLength: 150
        role:
          enum:
          - student
          - teacher
          type: string
          description: |-
            * `student` - Student
            * `teacher` - Teacher
          x-spec-enum-id: 9b8fbd076ba0e968
          default: student
    NewMessageRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 4000
      required:
      - text
    NewProblemSetRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 100
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        solutions_open_on:
          type:
          - string
          - 'null'
          format: date
        opens_at:
          type:
          - string
          - 'null'
          format: date-time
        due_at:
          type:
          - string
          - 'null'
          format: date-time
        until_mastered:
          type: boolean
        needs_working:
          type: boolean
        entries:
          type: array
          items:
            type: string
            format: uuid
          description: The ids of bank entries, in order.
          maxItems: 100
        skills:
          type: array
          items:
            type: string
            minLength: 1
          description: Ids of skills, on which each student gets their own numbers.
          maxItems: 50
        count:
          type: integer
          maximum: 50
          minimum: 1
          default: 10
          description: Of questions on skills.
        students:
          type: array
          items:
            type: string
            minLength: 1
          description: Logins, if a set on skills is only for some of the class.
          maxItems: 1000
      required:
      - title
    NextQuestionRequest:
      type: object
      properties:
        student:
          type: string
          minLength: 1
          description: A login.
        skill:
          type: string
          minLength: 1
          description: By default, what Today suggests.
      required:
      - student
    PaginatedAlertList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Alert'
    PaginatedConversationList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Conversation'
    PaginatedCourseList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Course'
    PaginatedDocumentList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Document'
    PaginatedEnrolmentList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Enrolment'
    PaginatedEntryList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
    PaginatedMasteryList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mastery'
    PaginatedMessageList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Message'
    PaginatedProblemSetList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProblemSet'
    PaginatedRatingList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
    PaginatedResultList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Result'
    PaginatedReviewList:
      type: object
      required:
      - results
      properties:
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cD00ODY%3D"
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?cursor=cj0xJnA9NDg3
        results:
          type: array
          items:
            $ref: '#/components/schemas/Review'
    PatchedCourseRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        review_policy:
          enum:
          - afterwards
          - hold_unverified
          - hold_all
          type: string
          description: |-
            * `afterwards` - Answer at once, and let me review afterwards
            * `hold_unverified` - Hold answers that are not verified until I review them
            * `hold_all` - Hold every answer until I review it
          x-spec-enum-id: 5021d1cec715d637
        subjects:
          type: array
          items:
            enum:
            - maths
            - physics
            - chemistry
            type: string
            description: |-
              * `maths` - Maths
              * `physics` - Physics
              * `chemistry` - Chemistry
            x-spec-enum-id: 2d15792001a21efe
          description: To practise. With none, it is those in the course's name, or
            else maths.
          maxItems: 3
        words:
          enum:
          - british
          - american
          type: string
          description: |-
            * `british` - British: HCF, gradient, ×, £
            * `american` - American: GCF, slope, ·, $
          x-spec-enum-id: 3a9f3a843e9412e6
          title: Words and notation
        decimal_mark:
          enum:
          - point
          - comma
          type: string
          description: |-
            * `point` - Point: 2.5
            * `comma` - Comma: 2,5
          x-spec-enum-id: 303ec7ad0bf24dd8
        archived:
          type: boolean
          description: It can then be read, but takes nothing new.
    PatchedDocumentRequest:
      type: object
      properties:
        hidden:
          type: boolean
          description: From students.
    PatchedProblemSetRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 100
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        solutions_open_on:
          type:
          - string
          - 'null'
          format: date
        opens_at:
          type:
          - string
          - 'null'
          format: date-time
        due_at:
          type:
          - string
          - 'null'
          format: date-time
        entries:
          type: array
          items:
            type: string
            format: uuid
          description: The ids of bank entries, in order.
          maxItems: 100
    Place:
      description: The part of the question that could not be read, as `question[start:end]`.
      properties:
        start:
          title: Start
          type: integer
        end:
          title: End
          type: integer
      required:
      - start
      - end
      title: Place
      type: object
    Point:
      properties:
        x:
          title: X
          type: number
        y:
          title: Y
          type: number
      required:
      - x
      - y
      title: Point
      type: object
    PracticeAnswerRequest:
      type: object
      properties:
        answer:
          type: string
          default: ''
          maxLength: 4000
        working:
          type: string
          default: ''
          maxLength: 30000
    PracticeAttempt:
      type: object
      properties:
        answer:
          type: string
        working:
          type: string
        result:
          enum:
          - correct
          - incorrect
          - nearly
          - unsure
          type: string
          description: |-
            * `correct` - Correct
            * `incorrect` - Incorrect
            * `nearly` - Nearly
            * `unsure` - Unsure
          x-spec-enum-id: bc5ed866945ccf08
        feedback:
          type: string
        mistake:
          type: string
        lines:
          type: array
          items:
            enum:
            - correct
            - incorrect
            - unsure
            type: string
            description: |-
              * `correct` - correct
              * `incorrect` - incorrect
              * `unsure` - unsure
            x-spec-enum-id: be07a07d3b192112
          description: A mark for each line of `working`, or none.
      required:
      - answer
      - feedback
      - lines
      - mistake
      - result
      - working
    PracticeLine:
      type: object
      properties:
        text:
          type: string
        latex:
          type: string
      required:
      - latex
      - text
    PracticeQuestion:
      type: object
      properties:
        id:
          type: string
          format: uuid
        skill:
          type: string
        level:
          type: integer
        question:
          type: string
          description: With LaTeX between dollar signs.
        figure:
          type:
          - string
          - 'null'
          description: SVG.
        unit:
          type: string
          description: Show it beside the answer box.
        outcome:
          enum:
          - alone
          - helped
          - retried
          - shown
          - skipped
          - wrong
          - unsure
          - ''
          type: string
          x-spec-enum-id: d1da6fadcd8169b8
          description: |-
            Empty until it is finished.

            * `alone` - Right, by yourself
            * `helped` - Right, with help
            * `retried` - Right, after another try
            * `shown` - Solution opened
            * `skipped` - Skipped
            * `wrong` - Not right
            * `unsure` - For your teacher to mark
        attempt:
          oneOf:
          - $ref: '#/components/schemas/PracticeAttempt'
          - type: 'null'
          description: The latest.
        hints:
          type: array
          items:
            $ref: '#/components/schemas/PracticeLine'
          description: Those that have been given.
        has_more_hints:
          type: boolean
        may_open_solution:
          type: boolean
        example:
          oneOf:
          - $ref: '#/components/schemas/Worked'
          - type: 'null'
        solution:
          oneOf:
          - $ref: '#/components/schemas/Worked'
          - type: 'null'
        dots:
          type: integer
          description: Steps towards mastery of the skill, out of 5.
        earned_mastery:
          type: boolean
          description: This answer mastered the skill.
        care:
          type:
          - string
          - 'null'
          readOnly: true
          description: A caring reply or an offer of help. If there is one, show it
            to the student.
      required:
      - attempt
      - care
      - dots
      - earned_mastery
      - example
      - figure
      - has_more_hints
      - hints
      - id
      - level
      - may_open_solution
      - outcome
      - question
      - skill
      - solution
      - unit
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        care:
          type: string
          description: If it is here, show it to the student.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - detail
      - status
      - title
      - type
    ProblemSet:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        course:
          type: string
          readOnly: true
        title:
          type: string
          maxLength: 100
        help_policy:
          enum:
          - full
          - guided
          - hints
          type: string
          description: |-
            * `full` - Full solution, at once
            * `guided` - Guided: a hint or step at a time, and the solution after real attempts
            * `hints` - Hints only: never the last step
          x-spec-enum-id: e2b83a4402756876
        solutions_open_on:
          type:
          - string
          - 'null'
          format: date
        opens_at:
          type:
          - string
          - 'null'
          format: date-time
        due_at:
          type:
          - string
          - 'null'
          format: date-time
        kind:
          enum:
          - homework
          - test
          type: string
          description: |-
            * `homework` - Homework
            * `test` - Test
          x-spec-enum-id: 9f31c852974fb885
          readOnly: true
        is_draft:
          type: boolean
          readOnly: true
        minutes:
          type:
          - integer
          - 'null'
          readOnly: true
        until_mastered:
          type: boolean
          readOnly: true
        needs_working:
          type: boolean
          readOnly: true
        is_for_some:
          type: boolean
          readOnly: true
        entries:
          type: array
          items:
            type: string
            format: uuid
          description: The ids of bank entries, in order.
          maxItems: 100
        questions:
          type: array
          items:
            $ref: '#/components/schemas/SetQuestion'
          readOnly: true
          description: Those on skills, then the entries, then revision, which has
            neither.
      required:
      - course
      - id
      - is_draft
      - is_for_some
      - kind
      - minutes
      - needs_working
      - questions
      - title
      - until_mastered
    Quantity:
      description: One thing that a story measures. With no `value`, it is unknown.
      properties:
        name:
          title: Name
          type: string
        meaning:
          default: ''
          title: Meaning
          type: string
        of:
          default: ''
          title: Of
          type: string
        when:
          default: ''
          title: When
          type: string
        value:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          title: Value
        unit:
          default: ''
          title: Unit
          type: string
        words:
          default: ''
          title: Words
          type: string
        place:
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
          default: null
        origin:
          default: question
          enum:
          - question
          - known
          - mended
          title: Origin
          type: string
        range:
          anyOf:
          - enum:
            - any
            - positive
            - not negative
            - count
            - probability
            type: string
          - type: 'null'
          default: null
          title: Range
        symbol:
          default: ''
          title: Symbol
          type: string
        is_change:
          default: false
          title: Is Change
          type: boolean
        usual_unit:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Usual Unit
      required:
      - name
      title: Quantity
      type: object
    QueryRequest:
      type: object
      description: A call that may be made for a student, whose course's policies
        then hold.
      properties:
        course:
          type:
          - string
          - 'null'
          minLength: 1
          description: Its slug.
        student:
          type:
          - string
          - 'null'
          minLength: 1
          description: A login.
        query:
          type: string
          minLength: 1
          maxLength: 4000
        doc_id:
          type:
          - string
          - 'null'
          minLength: 1
      required:
      - query
    Rating:
      type: object
      properties:
        message:
          type: string
          format: uuid
          readOnly: true
        student:
          type: string
          readOnly: true
        opinion:
          enum:
          - helpful
          - unhelpful
          - wrong
          type: string
          description: |-
            * `helpful` - Helpful
            * `unhelpful` - Not helpful
            * `wrong` - I think it's wrong
          x-spec-enum-id: 5e7ebc6753106890
        comment:
          type: string
          default: ''
          maxLength: 2000
        created_at:
          type: string
          format: date-time
          readOnly: true
        care:
          type:
          - string
          - 'null'
          readOnly: true
          description: A caring reply or an offer of help. If there is one, show it
            to the student.
      required:
      - care
      - created_at
      - message
      - opinion
      - student
    RatingRequest:
      type: object
      properties:
        opinion:
          enum:
          - helpful
          - unhelpful
          - wrong
          type: string
          description: |-
            * `helpful` - Helpful
            * `unhelpful` - Not helpful
            * `wrong` - I think it's wrong
          x-spec-enum-id: 5e7ebc6753106890
        comment:
          type: string
          default: ''
          maxLength: 2000
      required:
      - opinion
    RejectionRequest:
      type: object
      properties:
        teacher:
          type: string
          minLength: 1
          description: The login of the teacher who decides.
        version:
          type:
          - string
          - 'null'
          format: uuid
          description: The one that the teacher saw.
        note:
          type: string
          default: ''
          description: For those who asked.
          maxLength: 2000
      required:
      - teacher
      - version
    Relation:
      properties:
        equation:
          title: Equation
          type: string
        law:
          default: ''
          title: Law
          type: string
        plain_numbers:
          default: false
          title: Plain Numbers
          type: boolean
        is_catalogued:
          default: false
          title: Is Catalogued
          type: boolean
      required:
      - equation
      title: Relation
      type: object
    Result:
      type: object
      properties:
        student:
          type: string
        solved:
          type: integer
        out_of:
          type: integer
        marked:
          type: boolean
          description: False for a test that they have not sat, or has not closed.
        late:
          type: boolean
        due_at:
          type:
          - string
          - 'null'
          format: date-time
          description: With any extension.
        standings:
          type: array
          items:
            enum:
            - not_started
            - in_progress
            - stuck
            - alone
            - helped
            - after_solution
            type: string
            description: |-
              * `not_started` - Not started
              * `in_progress` - In progress
              * `stuck` - Stuck
              * `alone` - Solved alone
              * `helped` - Solved with help
              * `after_solution` - Answered after seeing the solution
            x-spec-enum-id: 9b06639cf9ff9240
          description: One for each of the set's questions, in their order.
      required:
      - due_at
      - late
      - marked
      - out_of
      - solved
      - standings
      - student
    Review:
      type: object
      properties:
        id:
          type: string
          format: uuid
        course:
          type: string
        question:
          type: string
        solution:
          oneOf:
          - $ref: '#/components/schemas/Answer'
          - type: 'null'
          readOnly: true
          description: As it stands, even if it failed.
        version:
          type:
          - string
          - 'null'
          format: uuid
        concerns:
          type: array
          items:
            $ref: '#/components/schemas/Concern'
        decision:
          enum:
          - approved
          - corrected
          - rejected
          - closed
          - lapsed
          - null
          type:
          - string
          - 'null'
          description: Null while it is open.
          x-spec-enum-id: 6216ea549e803c90
          readOnly: true
        created_at:
          type: string
          format: date-time
      required:
      - concerns
      - course
      - created_at
      - decision
      - id
      - question
      - solution
      - version
    Reviewed:
      type: object
      properties:
        verdict:
          enum:
          - verified
          - teacher_approved
          - partly_checked
          - unverified
          - failed
          type: string
          description: |-
            * `verified` - verified
            * `teacher_approved` - teacher_approved
            * `partly_checked` - partly_checked
            * `unverified` - unverified
            * `failed` - failed
          x-spec-enum-id: 235c3b9215b592ef
        reviewed:
          type: integer
        overturned:
          type: integer
          description: Rejected, or given another final answer.
      required:
      - overturned
      - reviewed
      - verdict
    SetQuestion:
      type: object
      properties:
        title:
          type: string
        skill:
          type:
          - string
          - 'null'
          readOnly: true
        entry:
          type:
          - string
          - 'null'
          format: uuid
        withdrawn:
          type: boolean
          description: It counts for nobody.
      required:
      - entry
      - skill
      - title
      - withdrawn
    Similar:
      properties:
        ref:
          title: Ref
          type: string
        question:
          title: Question
          type: string
        score:
          title: Score
          type: number
        kind:
          enum:
          - rewording
          - example
          title: Kind
          type: string
      required:
      - ref
      - question
      - score
      - kind
      title: Similar
      type: object
    Situation:
      description: |-
        What a question says, between English and mathematics. docs/solver/stories.md explains it.

        It has `relations` and `goals`, or a school `method` with `givens`, or a `problem` in symbols.
      properties:
        quantities:
          default: []
          items:
            $ref: '#/components/schemas/Quantity'
          maxItems: 40
          title: Quantities
          type: array
        relations:
          default: []
          items:
            $ref: '#/components/schemas/Relation'
          maxItems: 24
          title: Relations
          type: array
        goals:
          default: []
          items:
            type: string
          maxItems: 8
          title: Goals
          type: array
        assumptions:
          default: []
          items:
            type: string
          title: Assumptions
          type: array
        method:
          default: ''
          title: Method
          type: string
        givens:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          default: {}
          title: Givens
          type: object
        problem:
          default: ''
          title: Problem
          type: string
        not_needed:
          default: []
          items:
            type: number
          title: Not Needed
          type: array
        figures:
          anyOf:
          - maximum: 12
            minimum: 1
            type: integer
          - type: 'null'
          default: null
          title: Figures
        places:
          anyOf:
          - maximum: 12
            minimum: -12
            type: integer
          - type: 'null'
          default: null
          title: Places
      title: Situation
      type: object
    Skill:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        strand:
          type: string
        age:
          type: integer
          description: At which it is usually first taught.
        levels:
          type: array
          items:
            type: integer
        needs:
          type: array
          items:
            type: string
        curricula:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
        lesson:
          type: string
      required:
      - age
      - curricula
      - id
      - lesson
      - levels
      - name
      - needs
      - strand
    SkillTotals:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        begun:
          type: integer
          description: Students, as are the next two.
        mastered:
          type: integer
        need_help:
          type: integer
        weeks:
          type: array
          items:
            $ref: '#/components/schemas/Week'
      required:
      - begun
      - id
      - mastered
      - name
      - need_help
      - weeks
    Skills:
      type: object
      properties:
        skills:
          type: array
          items:
            $ref: '#/components/schemas/Skill'
      required:
      - skills
    SolveRequest:
      type: object
      description: A call that may be made for a student, whose course's policies
        then hold.
      properties:
        course:
          type:
          - string
          - 'null'
          minLength: 1
          description: Its slug.
        student:
          type:
          - string
          - 'null'
          minLength: 1
          description: A login.
        id:
          oneOf:
          - {}
          - type: 'null'
          description: Comes back as it is.
        question:
          type: string
          minLength: 1
      required:
      - question
    Solved:
      properties:
        label:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Label
        status:
          $ref: '#/components/schemas/Status'
        verdict:
          anyOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
          default: null
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Reason
        guard:
          anyOf:
          - enum:
            - distress
            - abuse
            - off_topic
            type: string
          - type: 'null'
          default: null
          title: Guard
        care:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Care
        caveat:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Caveat
        place:
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
          default: null
        reading:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Reading
        situation:
          anyOf:
          - $ref: '#/components/schemas/Situation'
          - type: 'null'
          default: null
        choices:
          default: []
          items:
            type: string
          title: Choices
          type: array
        answer:
          anyOf:
          - $ref: '#/components/schemas/FinalAnswer'
          - type: 'null'
          default: null
        accepted:
          default: []
          items:
            type: string
          title: Accepted
          type: array
        steps:
          default: []
          items:
            $ref: '#/components/schemas/Step'
          title: Steps
          type: array
        hints:
          default: []
          items:
            type: string
          title: Hints
          type: array
        explanation:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Explanation
        citations:
          default: []
          items:
            $ref: '#/components/schemas/Citation'
          title: Citations
          type: array
        graph:
          anyOf:
          - $ref: '#/components/schemas/Graph'
          - type: 'null'
          default: null
        general:
          default: false
          title: General
          type: boolean
        concepts:
          default: []
          items:
            type: string
          title: Concepts
          type: array
        skills:
          default: []
          items:
            type: string
          title: Skills
          type: array
        checks:
          default: []
          items:
            $ref: '#/components/schemas/Check'
          title: Checks
          type: array
        source:
          anyOf:
          - $ref: '#/components/schemas/Source'
          - type: 'null'
          default: null
        similar:
          default: []
          items:
            $ref: '#/components/schemas/Similar'
          title: Similar
          type: array
        parts:
          default: []
          items:
            $ref: '#/components/schemas/Answer'
          title: Parts
          type: array
        elapsed_ms:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          title: Elapsed Ms
        id:
          default: null
          title: Id
      required:
      - status
      title: Solved
      type: object
    Source:
      properties:
        kind:
          enum:
          - knowledge_base
          - solver
          - model
          - document
          - web
          title: Kind
          type: string
        ref:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Ref
      required:
      - kind
      title: Source
      type: object
    Status:
      enum:
      - answered
      - unanswered
      - refused
      - held
      - withheld
      title: Status
      type: string
    Step:
      description: 'One named rule: `text` says what was done, and `latex` is the
        line that results.'
      properties:
        rule:
          title: Rule
          type: string
        text:
          title: Text
          type: string
        latex:
          title: Latex
          type: string
        substeps:
          default: []
          items:
            $ref: '#/components/schemas/Step'
          title: Substeps
          type: array
        hint:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Hint
      required:
      - rule
      - text
      - latex
      title: Step
      type: object
    StreamEvent:
      properties:
        id:
          title: Id
          type: string
        event:
          enum:
          - agent_start
          - agent_done
          - token
          - done
          title: Event
          type: string
        data:
          description: 'JSON: `agent`; `text` and `replace`; or, for `done`, the answer.'
          title: Data
          type: string
      required:
      - id
      - event
      - data
      title: StreamEvent
      type: object
    StudentRequest:
      type: object
      properties:
        student:
          type: string
          minLength: 1
          description: A login.
      required:
      - student
    Topic:
      type: object
      properties:
        name:
          type: string
        students:
          type: integer
          description: Who asked about it.
        troubled:
          type: integer
          description: Who took a hint or made a mistake.
      required:
      - name
      - students
      - troubled
    UploadRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: PDF, Word, Markdown or text.
        course:
          type: string
          minLength: 1
          description: Its slug.
        doc_id:
          type: string
          minLength: 1
          description: By default, the file's name.
          maxLength: 200
        hidden:
          type: boolean
          default: false
          description: From students.
      required:
      - course
      - file
    Uploaded:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        doc_id:
          type: string
          readOnly: true
        course:
          type: string
          readOnly: true
        title:
          type: string
          readOnly: true
        pages:
          type: integer
          readOnly: true
        hidden:
          type: boolean
          description: From students.
        updated_at:
          type: string
          format: date-time
          readOnly: true
        blank_pages:
          type: array
          items:
            type: integer
          description: They have no text, so cannot be searched.
      required:
      - blank_pages
      - course
      - doc_id
      - hidden
      - id
      - pages
      - title
      - updated_at
    Verdict:
      enum:
      - verified
      - teacher_approved
      - partly_checked
      - unverified
      - failed
      title: Verdict
      type: string
    Week:
      type: object
      properties:
        starts_at:
          type: string
          format: date-time
        answered:
          type: integer
        alone:
          type: integer
          description: Right at the first try, with no help.
        mastered:
          type: integer
          description: The times that a student mastered a skill.
      required:
      - alone
      - answered
      - mastered
      - starts_at
    Worked:
      type: object
      properties:
        question:
          type: string
        figure:
          type:
          - string
          - 'null'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/PracticeLine'
        answer:
          type: string
          description: LaTeX.
      required:
      - answer
      - figure
      - question
      - steps
    WrittenEntryRequest:
      type: object
      description: A solution as a teacher writes it.
      properties:
        teacher:
          type: string
          minLength: 1
          description: The login of the teacher who vouches for it.
        answer:
          type: string
          minLength: 1
          description: Maths, such as x = 2, or words.
        accepted:
          type: array
          items:
            type: string
            minLength: 1
          description: Other answers, tolerances such as `7.2 ± 0.5 cm`, and ranges
            such as `6 to 7`.
        steps:
          type: array
          items:
            type: string
            minLength: 1
        concepts:
          type: array
          items:
            type: string
            minLength: 1
        overrule:
          type: boolean
          default: false
          description: Publish it even though the solver disagrees.
        question:
          type: string
          minLength: 1
          maxLength: 4000
      required:
      - answer
      - question
      - teacher
  securitySchemes:
    key:
      type: apiKey
      in: header
      name: X-API-Key
